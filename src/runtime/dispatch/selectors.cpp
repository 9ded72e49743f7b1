#include "runtime/dispatch/selectors.h"

#include <objc/runtime.h>

#include <memory_resource>
#include <string_view>
#include <unordered_set>

#include "runtime/support/immortal.h"
#include "runtime/support/locks.h"

namespace ivarfit::runtime {
namespace {

struct SelectorTable {
  /// Names registered together lie together, so a class's selectors seldom collide in its cache.
  std::pmr::monotonic_buffer_resource storage{std::pmr::new_delete_resource()};
  std::unordered_set<std::string_view> names;
};

SelectorTable& selector_table() {
  static Immortal<SelectorTable> table;
  return *table;
}

}  // namespace

void register_known_selectors() {
  selectors = {
      .alloc = sel_registerName("alloc"),
      .alloc_with_zone = sel_registerName("allocWithZone:"),
      .new_instance = sel_registerName("new"),
      .init = sel_registerName("init"),
      .dealloc = sel_registerName("dealloc"),
      .copy = sel_registerName("copy"),
      .copy_with_zone = sel_registerName("copyWithZone:"),
      .mutable_copy_with_zone = sel_registerName("mutableCopyWithZone:"),
      .retain = sel_registerName("retain"),
      .release = sel_registerName("release"),
      .autorelease = sel_registerName("autorelease"),
      .retain_count = sel_registerName("retainCount"),
      .try_retain = sel_registerName("_tryRetain"),
      .is_deallocating = sel_registerName("_isDeallocating"),
      .allows_weak_reference = sel_registerName("allowsWeakReference"),
      .retain_weak_reference = sel_registerName("retainWeakReference"),
      .load = sel_registerName("load"),
      .initialize = sel_registerName("initialize"),
      .cxx_construct = sel_registerName(".cxx_construct"),
      .cxx_destruct = sel_registerName(".cxx_destruct"),
      .resolve_instance_method = sel_registerName("resolveInstanceMethod:"),
      .resolve_class_method = sel_registerName("resolveClassMethod:"),
      .forwarding_target = sel_registerName("forwardingTargetForSelector:"),
      .does_not_recognize = sel_registerName("doesNotRecognizeSelector:"),
      .self = sel_registerName("self"),
      .get_class = sel_registerName("class"),
      .is_kind_of_class = sel_registerName("isKindOfClass:"),
      .responds_to_selector = sel_registerName("respondsToSelector:"),
  };
}

}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

SEL sel_registerName(const char* name) {
  if (name == nullptr) return nullptr;
  const std::string_view wanted = name;
  const std::lock_guard lock(selector_lock);
  SelectorTable& table = selector_table();
  auto found = table.names.find(wanted);
  if (found == table.names.end()) {
    auto* copy = static_cast<char*>(table.storage.allocate(wanted.size() + 1, selector_alignment));
    copy[wanted.copy(copy, wanted.size())] = '\0';
    found = table.names.emplace(copy, wanted.size()).first;
  }
  return reinterpret_cast<SEL>(const_cast<char*>(found->data()));
}

SEL sel_getUid(const char* name) { return sel_registerName(name); }

const char* sel_getName(SEL selector) { return selector == nullptr ? "<null selector>" : name_of(selector); }

BOOL sel_isMapped(SEL selector) {
  if (selector == nullptr) return NO;
  const std::lock_guard lock(selector_lock);
  const auto& names = selector_table().names;
  const auto found = names.find(name_of(selector));
  return found != names.end() && found->data() == name_of(selector);
}

BOOL sel_isEqual(SEL first, SEL second) { return first == second; }
