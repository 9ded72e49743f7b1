#include "runtime/dispatch/lookup.h"

#include <objc/objc-internal.h>

#include "runtime/classes/class_table.h"
#include "runtime/dispatch/initialize.h"
#include "runtime/dispatch/method_cache.h"
#include "runtime/dispatch/selectors.h"
#include "runtime/dispatch/send.h"
#include "runtime/dispatch/shortcuts.h"
#include "runtime/support/locks.h"

namespace ivarfit::runtime {
namespace {

enum class Remember : std::uint8_t { only_success, failure_too };

IMP search_and_cache(Class cls, SEL selector, Remember remember) {
  const std::lock_guard lock(metadata_lock);
  Method method = find_method(cls, selector);
  const IMP imp = method == nullptr ? nullptr : method->imp;
  // A hit in the cache would let other threads pass a +initialize that is still running.
  if (cls->is_initialized() && (imp != nullptr || remember == Remember::failure_too)) {
    cache_lookup(cls, selector, imp);
  }
  return imp;
}

void ask_to_resolve(Class receiver, SEL resolver, SEL selector) {
  if (implements(receiver->isa, resolver)) send<BOOL>(receiver, resolver, selector);
}

void resolve(Class cls, SEL selector) {
  if (cls->is_metaclass()) {
    ask_to_resolve(cls->data().instance_class, selectors.resolve_class_method, selector);
    if (implements(cls, selector)) return;
  }
  ask_to_resolve(cls, selectors.resolve_instance_method, selector);
}

}  // namespace

Method find_method(Class cls, SEL selector) {
  for (; cls != nullptr; cls = cls->superclass) {
    if (Method method = cls->data().methods.find(selector)) return method;
  }
  return nullptr;
}

bool implements(Class cls, SEL selector) {
  if (const std::optional<IMP> cached = cached_lookup(cls, selector)) return *cached != nullptr;
  return search_and_cache(cls, selector, Remember::only_success) != nullptr;
}

IMP look_up(Class cls, SEL selector, Initialize initialize) {
  if (const std::optional<IMP> cached = cached_lookup(cls, selector)) return *cached;
  if (initialize == Initialize::yes) ensure_initialized(cls);
  if (const IMP imp = search_and_cache(cls, selector, Remember::only_success)) return imp;
  resolve(cls, selector);
  return search_and_cache(cls, selector, Remember::failure_too);
}

void methods_changed(Class cls, SEL selector) {
  const bool affects_shortcuts = selector == nullptr || has_shortcut(selector);
  for_each_descendant(cls, [&](Class affected) {
    invalidate_cache(affected, selector);
    if (affects_shortcuts) refresh_shortcuts(affected);
  });
}

}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

IMP ivarfit_look_up_for_send(id /*receiver*/, SEL selector, Class cls) {
  return look_up(cls, selector, Initialize::yes);
}

IMP class_getMethodImplementation(Class cls, SEL selector) {
  if (cls == nullptr || selector == nullptr) return nullptr;
  const IMP imp = look_up(cls, selector, Initialize::yes);
  return imp == nullptr ? _objc_msgForward : imp;
}

#ifdef __x86_64__
IMP class_getMethodImplementation_stret(Class cls, SEL selector) {
  const IMP imp = class_getMethodImplementation(cls, selector);
  return imp == _objc_msgForward ? _objc_msgForward_stret : imp;
}
#endif

IMP object_getMethodImplementation(id object, SEL selector) {
  return class_getMethodImplementation(object_getClass(object), selector);
}

BOOL class_respondsToSelector(Class cls, SEL selector) {
  return cls != nullptr && selector != nullptr && look_up(cls, selector, Initialize::no) != nullptr;
}

void _objc_flush_caches(Class cls) {
  const std::lock_guard lock(metadata_lock);
  methods_changed(cls);
  if (cls != nullptr) methods_changed(cls->isa);
}

id objc_opt_self(id object) { return send(object, selectors.self); }

Class objc_opt_class(id object) { return send<Class>(object, selectors.get_class); }

BOOL objc_opt_isKindOfClass(id object, Class cls) {
  return send<BOOL>(object, selectors.is_kind_of_class, cls);
}

BOOL objc_opt_respondsToSelector(id object, SEL selector) {
  return send<BOOL>(object, selectors.responds_to_selector, selector);
}
