#pragma once

#include <Foundation/Foundation.h>
#include <malloc/malloc.h>
#include <objc/Protocol.h>
#include <objc/message.h>

#include "runtime/bridge.h"

// What the built-in classes have in common. Root classes can share no methods by inheritance.
namespace ivarfit::runtime {

inline bool is_subclass(Class cls, Class ancestor) {
  while (cls != Nil && cls != ancestor) cls = class_getSuperclass(cls);
  return cls != Nil;
}

/// A class by its symbol, whose address is a constant as `[Name class]` is not.
struct ClassSymbol;

/// An object with no ivars that is never allocated or freed. Its class must be IVARFIT_UNCOUNTED.
struct StaticInstance {
  ClassSymbol *cls;
  id object() { return reinterpret_cast<id>(this); }
};

inline bool are_equal(id one, id other) { return one == other || [one isEqual:other]; }

inline id or_null(id object) { return object != nil ? object : [NSNull null]; }

inline NSZone *zone_of(id object) {
  malloc_zone_t *zone = malloc_zone_from_ptr(object);
  return reinterpret_cast<NSZone *>(zone != nullptr ? zone : malloc_default_zone());
}

inline NSString *describe_instance(id object, Class cls) {
  return [NSString stringWithFormat:@"<%s: %p>", class_getName(cls), object];
}

/// Nothing recognises a null selector.
inline SEL required(id receiver, SEL selector) {
  if (selector == nullptr) report_unrecognized_selector(receiver, selector);
  return selector;
}

template <typename... Arguments>
id perform(id receiver, SEL selector, Arguments... arguments) {
  return reinterpret_cast<id (*)(id, SEL, Arguments...)>(objc_msgSend)(receiver, required(receiver, selector),
                                                                       arguments...);
}

}  // namespace ivarfit::runtime

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): these are method definitions.

/// Programs print the names of their objects' classes, so those are Apple's.
#define IVARFIT_NAMED(name) __attribute__((objc_runtime_name(name)))

/// Passes NSObject's -dealloc by, so that a program which has swizzled it can still log from it.
#define IVARFIT_ROOT_DEALLOC                                             \
  _Pragma("clang diagnostic push")                                       \
  _Pragma("clang diagnostic ignored \"-Wobjc-missing-super-calls\"")     \
  - (void)dealloc { _objc_rootDealloc(self); }                           \
  _Pragma("clang diagnostic pop")

#define IVARFIT_COUNTED                                                \
  - (instancetype)retain { return _objc_rootRetain(self); }            \
  - (oneway void)release { _objc_rootRelease(self); }                  \
  - (instancetype)autorelease { return _objc_rootAutorelease(self); }  \
  - (NSUInteger)retainCount { return _objc_rootRetainCount(self); }

/// The counting methods of something that lives for ever. `kind` is + or -.
#define IVARFIT_UNCOUNTED(kind)                            \
  kind (id)retain { return self; }                         \
  kind (oneway void)release {}                             \
  kind (id)autorelease { return self; }                    \
  kind (NSUInteger)retainCount { return NSUIntegerMax; }   \
  kind (BOOL)_tryRetain { return YES; }                    \
  kind (BOOL)_isDeallocating { return NO; }

#define IVARFIT_PERFORM_SELECTOR                                                   \
  - (id)performSelector:(SEL)selector { return perform(self, selector); }          \
  - (id)performSelector:(SEL)selector withObject:(id)argument {                    \
    return perform(self, selector, argument);                                      \
  }                                                                                \
  - (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second { \
    return perform(self, selector, first, second);                                 \
  }

// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
