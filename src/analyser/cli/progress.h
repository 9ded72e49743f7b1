#pragma once

#include <chrono>
#include <cstddef>

namespace ivarfit::cli {

/// A bar on standard error. It shows only on a terminal and once the work has taken a while, and is wiped at
/// the end.
class Progress {
 public:
  void operator()(std::size_t done, std::size_t total);

 private:
  bool shown_ = false;
  std::chrono::steady_clock::time_point next_drawing_ =
      std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
};

}  // namespace ivarfit::cli
