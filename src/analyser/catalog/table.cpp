#include "catalog/table.h"

#include <llvm/ADT/StringExtras.h>

namespace ivarfit::catalog {

std::optional<std::string_view> Table::find(std::string_view key) const {
  for (std::string_view rows = rows_; !rows.empty();) {
    const std::size_t start = rows.substr(0, rows.size() / 2).rfind('\n') + 1;
    const std::size_t end = rows.find('\n', start);
    const auto [found, rest] = llvm::StringRef(rows).slice(start, end).split(' ');
    const int order = found.compare(key);
    if (order == 0) return rest;
    rows = order < 0 ? rows.substr(end + 1) : rows.substr(0, start);
  }
  return std::nullopt;
}

std::vector<std::string_view> Table::keys() const {
  std::vector<std::string_view> all;
  for (const llvm::StringRef row : llvm::split(llvm::StringRef(rows_).rtrim(), '\n'))
    all.emplace_back(row.split(' ').first);
  return all;
}

}  // namespace ivarfit::catalog
