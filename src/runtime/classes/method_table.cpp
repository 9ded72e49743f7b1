#include "runtime/classes/method_table.h"

#include <algorithm>

#include "runtime/dispatch/selectors.h"

namespace ivarfit::runtime {

void MethodTable::add(Method method) {
  methods_.push_back(method);
  if (!index_.empty()) {
    index_[method->name] = method;
  } else if (methods_.size() > largest_unindexed) {
    for (Method each : methods_) index_[each->name] = each;
  }
}

void MethodTable::add_compiled(MethodList* list) {
  const std::span<objc_method> methods = entries(list);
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
