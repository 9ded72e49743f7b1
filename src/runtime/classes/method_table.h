#pragma once

#include <forward_list>
#include <memory>
#include <ranges>
#include <unordered_map>
#include <vector>

#include "runtime/classes/abi.h"

namespace ivarfit::runtime {

/// A class's own methods. Of two with one name the later addition wins, which is how categories override.
class MethodTable {
 public:
  /// The copy lasts as long as the table, and has types of its own.
  void add_copy(const objc_method& method, Class owner);

  /// Also turns the list's names into selectors.
  void add_compiled(MethodList* list, Class owner);

  /// The class whose table holds the method, so that a change to it need not visit any other.
  static Class owner_of(Method method);

  Method find(SEL name) const;

  /// The latest list first, and each list in its own order.
  std::vector<Method> in_search_order() const { return {methods_.rbegin(), methods_.rend()}; }

 private:
  /// Most classes are small enough to scan.
  static constexpr std::size_t largest_unindexed = 32;

  struct AddedMethod : objc_method {
    Class owner;
  };

  void add(Method method);

  std::forward_list<AddedMethod> added_;
  std::vector<Method> methods_;
  std::unordered_map<SEL, Method> index_;
};

}  // namespace ivarfit::runtime
