#pragma once

#include <vector>

#include "diff/diff.h"
#include "report/findings/findings.h"
#include "report/text/writer.h"

// What `diff` prints.
namespace ivarfit::report {

void diff_text(Writer& out, const diff::Diff& diff);
void diff_markdown(llvm::raw_ostream& out, const diff::Diff& diff);
void diff_json(llvm::raw_ostream& out, const diff::Diff& diff);
void diff_csv(llvm::raw_ostream& out, const diff::Diff& diff);
std::vector<Finding> diff_findings(const diff::Diff& diff);

}  // namespace ivarfit::report
