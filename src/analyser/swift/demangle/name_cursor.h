#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "swift/demangle/demangle.h"

namespace ivarfit::swift {

/// Reads the letters, numbers and identifiers of a mangled name. What is not there is refused.
class NameCursor {
 public:
  explicit NameCursor(std::string_view name)
      : name_(name.substr(0, 2 * longest_mangled_name)), rest_(name_) {}

  [[nodiscard]] std::size_t offset() const { return name_.size() - rest_.size(); }
  /// Zero at the end.
  [[nodiscard]] char peek() const { return rest_.empty() ? '\0' : rest_.front(); }
  bool accept(std::string_view text) { return rest_.consume_front(text); }
  char next() { return take(1).front(); }
  llvm::StringRef take(std::size_t count);

  std::optional<std::uint32_t> number();
  /// `_` is 0, `0_` is 1, and so on.
  std::uint32_t index();
  std::string identifier();

  [[noreturn]] void refuse() const;

 private:
  llvm::StringRef counted_text();
  void learn_words(llvm::StringRef text);
  [[nodiscard]] std::string decode_punycode(llvm::StringRef text) const;

  std::string_view name_;
  llvm::StringRef rest_;
  llvm::SmallVector<llvm::StringRef, 26> words_;
};

}  // namespace ivarfit::swift
