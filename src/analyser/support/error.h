#pragma once

#include <fmt/core.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace ivarfit {

/// The analyser's only exception. Its message is one line, written for the user.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Runs `work`, and returns why it failed, if it did. Nothing else catches an Error. It is for
/// reporting a failure, and is no way to ask a question.
template <typename Work>
[[nodiscard]] std::optional<std::string> failure_of(Work&& work) {
  try {
    std::forward<Work>(work)();
    return std::nullopt;
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace ivarfit
