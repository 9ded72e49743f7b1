#include "cli/progress.h"

#include <fmt/core.h>
#include <llvm/Support/raw_ostream.h>

#include <utility>

namespace ivarfit::cli {

void Progress::operator()(std::size_t done, std::size_t total) {
  constexpr std::size_t width = 32;
  if (done == total) {
    if (std::exchange(shown_, false)) llvm::errs() << fmt::format("\r{:72}\r", "");
    return;
  }
  const auto now = std::chrono::steady_clock::now();
  if (now < next_drawing_ || !llvm::errs().is_displayed()) return;
  next_drawing_ = now + std::chrono::milliseconds(80);
  shown_ = true;
  const std::size_t filled = width * done / total;
  llvm::errs() << fmt::format("\rReading {:█<{}}{:░<{}} {} of {} files", "", filled, "", width - filled, done,
                              total);
}

}  // namespace ivarfit::cli
