#pragma once

#include <memory>
#include <ranges>
#include <unordered_map>
#include <vector>

#include "runtime/classes/abi.h"

namespace ivarfit::runtime {

/// A class's own methods. Of two with one name the later addition wins, which is how categories override.
class MethodTable {
 public:
  void add(Method method);

  /// Also turns the list's names into selectors.
  void add_compiled(MethodList* list);

  Method find(SEL name) const;

  /// The latest list first, and each list in its own order.
  std::vector<Method> in_search_order() const { return {methods_.rbegin(), methods_.rend()}; }

 private:
  /// Most classes are small enough to scan.
  static constexpr std::size_t largest_unindexed = 32;

  std::vector<Method> methods_;
  std::unordered_map<SEL, Method> index_;
};

}  // namespace ivarfit::runtime
