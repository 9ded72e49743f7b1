#pragma once

#include <string>
#include <vector>

#include "diff/diff.h"
#include "fix/fixer.h"
#include "report/text/writer.h"

// What `advise --fix` did, or `advise --patch` would do.
namespace ivarfit::report {

struct FixView {
  /// Between the source as it was and as it was read again.
  const diff::Diff& diff;
  const std::vector<fix::Declined>& declined;
  std::vector<std::string> files;
  /// Types that still have advice, which takes more than a reordering.
  std::size_t by_hand = 0;
  bool written = false;
};

void fixes_text(Writer& out, const FixView& view);
void fixes_json(llvm::raw_ostream& out, const FixView& view);

}  // namespace ivarfit::report
