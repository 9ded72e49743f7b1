#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "support/process.h"

namespace ivarfit::test {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

inline std::string with_foundation(std::string_view source) {
  return fmt::format("#import <Foundation/Foundation.h>\n{}", source);
}

/// A class under NSObject with these ivars in its @implementation, on one line.
inline std::string class_with(std::string_view name, std::string_view ivars) {
  return fmt::format("@interface {0} : NSObject @end @implementation {0} {{ {1} }} @end\n", name, ivars);
}

inline Outcome run_in(const std::string& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"env", "-C", folder, ivarfit_program()});
  return run(arguments);
}

inline std::vector<std::string> texts_of(const Json& array) {
  std::vector<std::string> texts;
  for (const Json& item : array.items()) texts.push_back(item.text());
  return texts;
}

inline std::vector<std::string> names_in(const Json& array) {
  std::vector<std::string> names;
  for (const Json& item : array.items()) names.push_back(item["name"].text());
  return names;
}

}  // namespace ivarfit::test
