#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace ivarfit {

/// Text that is stored once and lives as long as the process.
/// Large apps have a million fields, which share a few thousand names, types and paths.
class Atom : public std::string_view {
 public:
  Atom() = default;
  Atom(std::string_view text);
  Atom(const std::string& text) : Atom(std::string_view(text)) {}
  Atom(const char* text) : Atom(std::string_view(text)) {}

  [[nodiscard]] std::string str() const { return std::string(*this); }
};

}  // namespace ivarfit

template <>
struct fmt::formatter<ivarfit::Atom> : fmt::formatter<fmt::string_view> {};
