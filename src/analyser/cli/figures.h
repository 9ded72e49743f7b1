#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "cli/output.h"

namespace ivarfit::cli {

/// The answer of a command that gives a few named numbers, in any format. `write_text` does the text.
void write_figures(const OutputOptions& options,
                   const std::vector<std::pair<std::string, std::uint64_t>>& figures,
                   llvm::function_ref<void(report::Writer&)> write_text);

}  // namespace ivarfit::cli
