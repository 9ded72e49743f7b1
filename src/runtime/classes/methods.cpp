// Listing, adding and replacing methods.
#include "runtime/classes/class.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/support/copied_list.h"
#include "runtime/support/locks.h"

namespace ivarfit::runtime {
namespace {

void add_method(Class cls, SEL selector, IMP imp, const char* types) {
  cls->data().methods.add_copy({selector, types, imp}, cls);
  methods_changed(cls, selector);
}

IMP replace_implementation(Method method, IMP imp) {
  const IMP previous = std::atomic_ref(method->imp).exchange(imp, std::memory_order_release);
  methods_changed(MethodTable::owner_of(method), method->name);
  return previous;
}

}  // namespace
}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

Method class_getInstanceMethod(Class cls, SEL selector) {
  if (cls == nullptr || selector == nullptr) return nullptr;
  look_up(cls, selector, Initialize::no);  // The class may resolve the method.
  const std::lock_guard lock(metadata_lock);
  return find_method(cls, selector);
}

Method class_getClassMethod(Class cls, SEL selector) {
  return cls == nullptr ? nullptr : class_getInstanceMethod(cls->metaclass(), selector);
}

Method* class_copyMethodList(Class cls, unsigned int* count) {
  if (cls == nullptr) return no_list(count);
  const std::lock_guard lock(metadata_lock);
  return copied_list(cls->data().methods.in_search_order(), count);
}

// A method with a null implementation hides an inherited one, and its messages are forwarded.
BOOL class_addMethod(Class cls, SEL selector, IMP imp, const char* types) {
  if (cls == nullptr || selector == nullptr) return NO;
  const std::lock_guard lock(metadata_lock);
  if (cls->data().methods.find(selector) != nullptr) return NO;
  add_method(cls, selector, imp, types);
  return YES;
}

IMP class_replaceMethod(Class cls, SEL selector, IMP imp, const char* types) {
  if (cls == nullptr || selector == nullptr || imp == nullptr) return nullptr;
  const std::lock_guard lock(metadata_lock);
  if (Method method = cls->data().methods.find(selector)) return replace_implementation(method, imp);
  add_method(cls, selector, imp, types);
  return nullptr;
}

SEL method_getName(Method method) { return method == nullptr ? nullptr : method->name; }

IMP method_getImplementation(Method method) {
  return method == nullptr ? nullptr : implementation_of(method);
}

const char* method_getTypeEncoding(Method method) { return method == nullptr ? nullptr : method->types; }

objc_method_description* method_getDescription(Method method) {
  // A method begins with the same two words.
  return reinterpret_cast<objc_method_description*>(method);
}

IMP method_setImplementation(Method method, IMP imp) {
  if (method == nullptr || imp == nullptr) return nullptr;
  const std::lock_guard lock(metadata_lock);
  return replace_implementation(method, imp);
}

void method_exchangeImplementations(Method first, Method second) {
  if (first == nullptr || second == nullptr) return;
  const std::lock_guard lock(metadata_lock);
  replace_implementation(second, replace_implementation(first, second->imp));
}
