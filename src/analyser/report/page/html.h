#pragma once

#include <llvm/Support/raw_ostream.h>

#include <span>
#include <string>
#include <string_view>

#include "advice/advise.h"
#include "diff/diff.h"
#include "report/selection.h"

// One self-contained page. `messages` are what the command said on standard error, which the page repeats.
namespace ivarfit::report {

/// Each type's layout, beside the advised one where there is advice. `census` may be null.
void types_html(llvm::raw_ostream& out, std::string_view title, const Selection& types, const Report& report,
                const advice::Advice& advice, const counts::Census* census, bool by_module = false,
                std::span<const std::string> messages = {});

/// Each changed type's old layout beside its new one.
void diff_html(llvm::raw_ostream& out, std::string_view old_title, std::string_view new_title,
               const diff::Diff& diff, std::span<const std::string> messages = {});

}  // namespace ivarfit::report
