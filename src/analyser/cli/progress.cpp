#include "cli/progress.h"

#include <fmt/core.h>
#include <llvm/Support/raw_ostream.h>

namespace ivarfit::cli {

Progress::~Progress() {
  if (shown_) llvm::errs() << fmt::format("\r{:72}\r", "");
}

void Progress::advance() {
  constexpr std::size_t width = 32;
  ++done_;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_drawing_ || !llvm::errs().is_displayed()) return;
  next_drawing_ = now + std::chrono::milliseconds(80);
  shown_ = true;
  const std::size_t filled = width * done_ / total_;
  llvm::errs() << fmt::format("\rReading {:█<{}}{:░<{}} {} of {} files", "", filled, "", width - filled,
                              done_, total_);
}

}  // namespace ivarfit::cli
