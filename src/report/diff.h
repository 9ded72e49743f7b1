#pragma once

#include <vector>

#include "advice/diff.h"
#include "report/findings.h"
#include "report/writer.h"

// What `diff` prints.
namespace ivarfit::report {

void diff_text(Writer& out, const advice::Diff& diff);
void diff_markdown(llvm::raw_ostream& out, const advice::Diff& diff);
void diff_json(llvm::raw_ostream& out, const advice::Diff& diff);
void diff_csv(llvm::raw_ostream& out, const advice::Diff& diff);
std::vector<Finding> diff_findings(const advice::Diff& diff);

}  // namespace ivarfit::report
