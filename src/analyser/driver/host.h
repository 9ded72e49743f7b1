#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace ivarfit::driver {

/// What the driver is given by the program that uses it. It prints nothing itself.
struct Host {
  /// A program whose main() calls serve_as_worker(), such as ivarfit.
  std::string program;
  /// Hears of likely slips in the options. What concerns the inputs is in the report.
  std::function<void(std::string_view)> warn = [](std::string_view) {};
  /// Called after each source file.
  std::function<void(std::size_t done, std::size_t total)> progress = [](std::size_t, std::size_t) {};
};

}  // namespace ivarfit::driver
