#pragma once

#include <vector>

#include "advice/advise.h"
#include "report/findings/findings.h"
#include "report/text/writer.h"

// What `advise` prints.
namespace ivarfit::report {

struct AdviceView {
  const advice::Advice& advice;
  const Report& report;
  const advice::AdviceOptions& options;
  /// How many of the reorderings --fix would try.
  std::size_t fixable = 0;
};

void advice_text(Writer& out, const AdviceView& view);
void advice_markdown(llvm::raw_ostream& out, const AdviceView& view);
void advice_json(llvm::raw_ostream& out, const AdviceView& view);
void advice_csv(llvm::raw_ostream& out, const AdviceView& view);
std::vector<Finding> advice_findings(const AdviceView& view);

}  // namespace ivarfit::report
