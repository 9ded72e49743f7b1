#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace ivarfit::driver {

/// Where the results of source files are kept from one run to the next.
struct CachePlace {
  /// A full path. Empty for no cache.
  std::string folder;
  std::uint64_t limit_bytes = std::uint64_t{512} << 20;
};

/// What the driver is given by the program that uses it. It prints nothing itself.
struct Host {
  /// The full path of a program whose main() calls serve_as_worker(), such as ivarfit.
  std::string program;
  /// The folder that relative paths start from, both in what is asked and in the report. If it is empty,
  /// they are left to the system. Standard input can be read only then.
  std::string root;
  CachePlace cache;
  /// Hears of likely slips in the options. What concerns the inputs is in the report.
  std::function<void(std::string_view)> warn = [](std::string_view) {};
  /// Hears of each source file and saved report that was read, whether named or found.
  std::function<void(const std::string& path)> note_read = [](const std::string&) {};
  /// Called after each source file.
  std::function<void(std::size_t done, std::size_t total)> progress = [](std::size_t, std::size_t) {};
};

}  // namespace ivarfit::driver
