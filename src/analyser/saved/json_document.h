#pragma once

#include <llvm/Support/JSON.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace ivarfit::saved {

inline constexpr std::size_t json_nesting_limit = 1000;
inline constexpr std::size_t json_size_limit = std::size_t{2} << 30;

/// A saved report's text, parsed one type at a time: LLVM's tree takes kilobytes for every object,
/// and a large app's report has a million of them.
class JsonDocument {
 public:
  /// Both this and expand() throw with the line and cause of a syntax error.
  explicit JsonDocument(std::string_view text);

  /// The document, with a stand-in for each element of "types" and "superclasses".
  [[nodiscard]] const llvm::json::Value& outline() const { return outline_; }
  [[nodiscard]] llvm::json::Value expand(const llvm::json::Value& stand_in) const;

 private:
  std::string cut_out_types();
  [[nodiscard]] llvm::json::Value parse_part(std::string_view part) const;
  [[nodiscard]] std::size_t line_at(std::size_t offset) const;

  std::string from_utf16_;
  std::string_view text_;
  std::vector<std::string_view> parts_;
  llvm::json::Value outline_ = nullptr;
};

}  // namespace ivarfit::saved
