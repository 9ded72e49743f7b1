#pragma once

#include <llvm/Support/raw_ostream.h>

#include <string>

#include "layout/chains.h"
#include "layout/duplicates.h"
#include "report/json/json_writer.h"
#include "report/text/show.h"

namespace ivarfit::fuzz {

/// Whatever a reader lets through, the rest of the analyser must take. Returns the JSON.
inline std::string print_report(Report& report) {
  merge_duplicates(report);
  resolve_chains(report);
  const report::Selection types = report::select_types(report, {});
  llvm::raw_null_ostream nowhere;
  report::Writer text(nowhere, false);
  report::show_text(text, types, report, {.explain = true, .expand = true});

  std::string json;
  llvm::raw_string_ostream out(json);
  report::write_json(out, types, report);
  return json;
}

}  // namespace ivarfit::fuzz
