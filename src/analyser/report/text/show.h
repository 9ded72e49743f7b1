#pragma once

#include "report/selection.h"
#include "report/text/writer.h"

// Each type's layout.
namespace ivarfit::report {

struct ShowOptions {
  bool explain = false;
  /// Show the members of nested records.
  bool expand = false;
};

void show_text(Writer& out, const Selection& types, const Report& report, const ShowOptions& options);
void show_markdown(llvm::raw_ostream& out, const Selection& types, const Report& report,
                   const ShowOptions& options);
void show_csv(llvm::raw_ostream& out, const Selection& types, const Report& report);

}  // namespace ivarfit::report
