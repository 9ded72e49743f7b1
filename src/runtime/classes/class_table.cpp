#include "runtime/classes/class_table.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "runtime/support/copied_list.h"
#include "runtime/support/fatal.h"
#include "runtime/support/immortal.h"
#include "runtime/support/locks.h"

namespace ivarfit::runtime {
namespace {

struct ClassTable {
  std::unordered_map<std::string_view, Class> by_name;
  std::vector<Class> in_order;
};

ClassTable& class_table() {
  static Immortal<ClassTable> table;
  return *table;
}

/// Searches from the back, because the classes that go are usually the newest.
void erase_class(std::vector<Class>& classes, Class cls) {
  classes.erase(std::find(classes.rbegin(), classes.rend(), cls).base() - 1);
}

std::vector<Class> registered_classes() {
  const std::lock_guard lock(metadata_lock);
  std::vector<Class> classes = all_classes();
  std::erase_if(classes, [](Class cls) { return cls->has(class_flag::under_construction); });
  return classes;
}

constinit std::atomic<objc_hook_getClass> missing_class_hook = +[](const char*, Class* result) -> BOOL {
  *result = nullptr;
  return NO;
};

/// A hook may look up the very name that it was asked for, and must not then be asked again.
class HookCall {
 public:
  explicit HookCall(std::string_view name) : name_(name), outer_(std::exchange(innermost, this)) {}
  ~HookCall() { innermost = outer_; }

  bool repeats_outer_call() const {
    for (const HookCall* call = outer_; call != nullptr; call = call->outer_) {
      if (call->name_ == name_) return true;
    }
    return false;
  }

 private:
  static inline constinit thread_local const HookCall* innermost = nullptr;
  std::string_view name_;
  const HookCall* outer_;
};

}  // namespace

Class find_class(std::string_view name) {
  const auto& by_name = class_table().by_name;
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : found->second;
}

void add_class(Class cls) {
  class_table().by_name.emplace(cls->name(), cls);
  class_table().in_order.push_back(cls);
}

void take_name(Class cls) { class_table().by_name[cls->name()] = cls; }

void remove_class(Class cls) {
  if (find_class(cls->name()) == cls) class_table().by_name.erase(cls->name());
  erase_class(class_table().in_order, cls);
}

const std::vector<Class>& all_classes() { return class_table().in_order; }

bool is_known_class(Class address) {
  const std::lock_guard lock(metadata_lock);
  return std::ranges::any_of(all_classes(),
                             [address](Class cls) { return cls == address || cls->isa == address; });
}

void link_to_superclass(Class cls) {
  if (cls->superclass != nullptr) cls->superclass->data().subclasses.push_back(cls);
}

void unlink_from_superclass(Class cls) {
  if (cls->superclass != nullptr) erase_class(cls->superclass->data().subclasses, cls);
}

void report_unregistered_class(Class cls) {
  fatal(
      "class %s is in an image that was never registered with the runtime. Link that image with `ivarfit "
      "cc`.",
      cls->name());
}

}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

Class objc_lookUpClass(const char* name) {
  if (name == nullptr) return nullptr;
  {
    const std::lock_guard lock(metadata_lock);
    if (Class cls = find_class(name)) return cls->has(class_flag::under_construction) ? nullptr : cls;
  }
  const HookCall call(name);
  if (call.repeats_outer_call()) return nullptr;
  Class supplied = nullptr;
  return missing_class_hook.load()(name, &supplied) ? supplied : nullptr;
}

Class objc_getClass(const char* name) { return objc_lookUpClass(name); }

Class objc_getMetaClass(const char* name) {
  Class cls = objc_lookUpClass(name);
  return cls == nullptr ? nullptr : cls->isa;
}

Class objc_getRequiredClass(const char* name) {
  Class cls = objc_lookUpClass(name);
  if (cls == nullptr) fatal("class '%s' is required, but was not found", name == nullptr ? "" : name);
  return cls;
}

void objc_setHook_getClass(objc_hook_getClass hook, objc_hook_getClass* previous) {
  // The hook may run at once on another thread, and needs `previous` when it does.
  *previous = missing_class_hook.load();
  while (!missing_class_hook.compare_exchange_weak(*previous, hook)) {
  }
}

int objc_getClassList(Class* buffer, int capacity) {
  const std::vector<Class> classes = registered_classes();
  const auto count = static_cast<int>(classes.size());
  if (buffer != nullptr) std::copy_n(classes.begin(), std::clamp(capacity, 0, count), buffer);
  return count;
}

Class* objc_copyClassList(unsigned int* count) { return copied_list(registered_classes(), count); }
