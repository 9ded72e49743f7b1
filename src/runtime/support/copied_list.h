#pragma once

#include <algorithm>
#include <cstdlib>
#include <ranges>

namespace ivarfit::runtime {

/// The result of a "copy...List" function: malloc'd, ended by a zeroed entry, and null when empty.
template <std::ranges::sized_range Items>
auto* copied_list(const Items& items, unsigned int* count) {
  using Item = std::ranges::range_value_t<Items>;
  const std::size_t size = std::ranges::size(items);
  // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are often pointers.
  auto* list = size == 0 ? nullptr : static_cast<Item*>(std::calloc(size + 1, sizeof(Item)));
  if (list != nullptr) std::ranges::copy(items, list);
  if (count != nullptr) *count = list == nullptr ? 0 : static_cast<unsigned int>(size);
  return list;
}

inline std::nullptr_t no_list(unsigned int* count) {
  if (count != nullptr) *count = 0;
  return nullptr;
}

}  // namespace ivarfit::runtime
