#include "runtime/classes/method_table.h"

#include <algorithm>
#include <map>
#include <string>
#include <unordered_set>

#include "runtime/dispatch/selectors.h"
#include "runtime/support/immortal.h"

namespace ivarfit::runtime {
namespace {

struct CompiledMethods {
  Method first;
  Class owner;
};

/// By the address of each list's last method. Compiled classes never go away.
std::map<Method, CompiledMethods>& compiled_lists() {
  static Immortal<std::map<Method, CompiledMethods>> lists;
  return *lists;
}

/// A program has few distinct encodings, however many methods it adds.
const char* shared_encoding(const char* types) {
  static Immortal<std::unordered_set<std::string>> encodings;
  return encodings->emplace(types == nullptr ? "" : types).first->c_str();
}

}  // namespace

Class MethodTable::owner_of(Method method) {
  const auto list = compiled_lists().lower_bound(method);
  if (list != compiled_lists().end() && list->second.first <= method) return list->second.owner;
  return static_cast<AddedMethod*>(method)->owner;
}

void MethodTable::add_copy(const objc_method& method, Class owner) {
  added_.push_front({{method.name, shared_encoding(method.types), method.imp}, owner});
  add(&added_.front());
}

void MethodTable::add(Method method) {
  methods_.push_back(method);
  if (!index_.empty()) {
    index_[method->name] = method;
  } else if (methods_.size() > largest_unindexed) {
    for (Method each : methods_) index_[each->name] = each;
  }
}

void MethodTable::add_compiled(MethodList* list, Class owner) {
  const std::span<objc_method> methods = entries(list);
  if (!methods.empty()) compiled_lists().emplace(&methods.back(), CompiledMethods{methods.data(), owner});
  std::for_each(methods.rbegin(), methods.rend(), [this](objc_method& method) {
    method.name = sel_registerName(name_of(method.name));
    add(&method);
  });
}

Method MethodTable::find(SEL name) const {
  if (!index_.empty()) {
    const auto found = index_.find(name);
    return found == index_.end() ? nullptr : found->second;
  }
  const auto found = std::find_if(methods_.rbegin(), methods_.rend(),
                                  [name](Method method) { return method->name == name; });
  return found == methods_.rend() ? nullptr : *found;
}

}  // namespace ivarfit::runtime
