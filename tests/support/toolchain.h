#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "support/process.h"

namespace ivarfit::test {

using Words = std::vector<std::string>;

struct Machine {
  const char* arch;
  const char* triple;
  /// As ld64 spells it; null where ld64.lld cannot link the architecture.
  const char* linker_platform;
  const char* platform;
};

inline constexpr Machine iphone{"arm64", "arm64-apple-ios15", "ios", "ios"};
inline constexpr Machine arm_simulator{"arm64", "arm64-apple-ios15-simulator", "ios-simulator",
                                       "ios-simulator"};
inline constexpr Machine intel_simulator{"x86_64", "x86_64-apple-ios15-simulator", "ios-simulator",
                                         "ios-simulator"};
inline constexpr Machine intel_mac{"x86_64", "x86_64-apple-macos15", "macos", "macos"};
inline constexpr Machine watch{"arm64_32", "arm64_32-apple-watchos8", "watchos", "watchos"};
inline constexpr Machine signed_iphone{"arm64e", "arm64e-apple-ios15", nullptr, "ios"};
inline constexpr Machine old_iphone{"armv7", "armv7-apple-ios10", nullptr, "ios"};
inline constexpr Machine old_watch{"armv7k", "armv7k-apple-watchos8", nullptr, "watchos"};
inline constexpr Machine old_simulator{"i386", "i386-apple-ios10-simulator", nullptr, "ios-simulator"};

std::string case_path(std::string_view name);

/// Builds Apple binaries in a folder of its own. Each function returns the full path of what it made.
class BinaryTest : public testing::Test {
 protected:
  std::string compile(const std::string& source, std::string_view name, Machine machine = iphone,
                      const Words& flags = {}) const;
  /// Objective-C, after a declaration of NSObject.
  std::string compile_text(std::string_view text, std::string_view name, Machine machine = iphone,
                           const Words& flags = {}) const;
  /// A dylib, unless `arguments` has -execute or -bundle.
  std::string link(const Words& arguments, std::string_view name, Machine machine = iphone) const;
  std::string library(std::string_view text, std::string_view name, Machine machine = iphone) const;
  std::string archive(const Words& objects, std::string_view name) const;
  std::string fat(const Words& slices, std::string_view name) const;
  /// Of `folder`, with its links kept as links.
  std::string zip(std::string_view folder, std::string_view name, const std::string& level = "-6") const;

  Scratch scratch_;
};

/// One class under NSObject with these ivars.
std::string class_of_ivars(std::string_view name, std::string_view ivars,
                           std::string_view superclass = "NSObject");

Words listed_names(const Json& report);

/// Every number that a report gives for each type, by name.
std::map<std::string, std::string> layouts_in(const Json& report);

/// Expects exit status 2, no output, and one line that has all of `words`.
void expect_refusal(const Outcome& outcome, const Words& words);

}  // namespace ivarfit::test
