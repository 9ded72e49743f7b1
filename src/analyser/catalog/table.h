#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace ivarfit::catalog {

/// Text whose lines are in byte order, each a key and then words, after any lines of `#` comment. It is
/// searched where it lies, so a table costs nothing until it is asked, however long it is.
class Table {
 public:
  explicit constexpr Table(std::string_view text) : rows_(text) {
    while (rows_.starts_with('#')) rows_.remove_prefix(rows_.find('\n') + 1);
  }

  /// What follows `key` and a space on its line.
  [[nodiscard]] std::optional<std::string_view> find(std::string_view key) const;

  [[nodiscard]] std::vector<std::string_view> keys() const;

 private:
  /// Each ends with a newline.
  std::string_view rows_;
};

}  // namespace ivarfit::catalog
