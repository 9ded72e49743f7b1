#include <array>
#include <cstring>

#include "runtime/foundation/key_values.h"
#include "runtime/foundation/root_class.h"
#include "runtime/foundation/text.h"
#include "runtime/tagged_pointer.h"

using namespace ivarfit::runtime;

NSExceptionName const NSUndefinedKeyException = @"NSUnknownKeyException";

namespace {

Method first_method(Class cls, std::initializer_list<std::string> names) {
  for (const std::string &name : names) {
    if (Method method = class_getInstanceMethod(cls, sel_registerName(name.c_str()))) return method;
  }
  return nullptr;
}

Method getter_for(Class cls, NSString *key) {
  const std::string name = utf8_of(key);
  Method getter = first_method(cls, {"get" + capitalized(key), name, "is" + capitalized(key), "_" + name});
  return method_getNumberOfArguments(getter) == 2 ? getter : nullptr;
}

Ivar ivar_for(id object, NSString *key) {
  if (![[object class] accessInstanceVariablesDirectly]) return nullptr;
  const std::string name = utf8_of(key);
  for (const std::string &each : {"_" + name, "_is" + capitalized(key), name, "is" + capitalized(key)}) {
    // A packed isa is no pointer, and a tagged pointer has no ivars to read.
    Ivar ivar = class_getInstanceVariable(object_getClass(object), each.c_str());
    if (ivar != nullptr && ivar_getOffset(ivar) != 0 && !is_tagged(object)) return ivar;
  }
  return nullptr;
}

template <typename Value>
Value &ivar_in(id object, Ivar ivar) {
  return *reinterpret_cast<Value *>(reinterpret_cast<char *>(object) + ivar_getOffset(ivar));
}

template <typename Value>
id boxed(Value value) {
  if constexpr (std::is_same_v<Value, id>) {
    return value;
  } else {
    return @(value);
  }
}

/// A string answers these messages too.
template <typename Value>
Value unboxed(id value) {
  if constexpr (std::is_same_v<Value, id>) {
    return value;
  } else if constexpr (std::is_same_v<Value, BOOL>) {
    return [value boolValue];
  } else if constexpr (std::is_floating_point_v<Value>) {
    return static_cast<Value>([value doubleValue]);
  } else {
    return static_cast<Value>([value longLongValue]);
  }
}

}  // namespace

std::string ivarfit::runtime::capitalized(NSString *key) {
  std::string text = utf8_of(key);
  if (!text.empty()) text.front() = static_cast<char>(toupper(static_cast<unsigned char>(text.front())));
  return text;
}

Method ivarfit::runtime::setter_for(Class cls, NSString *key) {
  return first_method(cls, {"set" + capitalized(key) + ":", "_set" + capitalized(key) + ":"});
}

char ivarfit::runtime::value_type_of(Method setter) {
  std::array<char, 2> type{};
  method_getArgumentType(setter, 2, type.data(), type.size());
  return type.front();
}

@implementation NSObject (NSKeyValueCoding)

+ (BOOL)accessInstanceVariablesDirectly {
  return YES;
}

- (id)valueForKey:(NSString *)key {
  require_object(self, _cmd, key, "key");
  if (Method getter = getter_for(object_getClass(self), key)) {
    return with_value_type(*method_getTypeEncoding(getter), self, _cmd, key, [&]<typename Value>(Value) {
      return boxed(reinterpret_cast<Value (*)(id, SEL)>(objc_msgSend)(self, method_getName(getter)));
    });
  }
  Ivar ivar = ivar_for(self, key);
  if (ivar == nullptr) return [self valueForUndefinedKey:key];
  return with_value_type(*ivar_getTypeEncoding(ivar), self, _cmd, key, [&]<typename Value>(Value) {
    return std::is_same_v<Value, id> ? object_getIvar(self, ivar) : boxed(ivar_in<Value>(self, ivar));
  });
}

- (void)setValue:(id)value forKey:(NSString *)key {
  require_object(self, _cmd, key, "key");
  Method setter = setter_for(object_getClass(self), key);
  Ivar ivar = setter == nullptr ? ivar_for(self, key) : nullptr;
  if (setter == nullptr && ivar == nullptr) return [self setValue:value forUndefinedKey:key];

  const char type = setter != nullptr ? value_type_of(setter) : *ivar_getTypeEncoding(ivar);
  with_value_type(type, self, _cmd, key, [&]<typename Value>(Value) {
    if (value == nil && !std::is_same_v<Value, id>) return [self setNilValueForKey:key];
    const auto plain = unboxed<Value>(value);
    if (setter != nullptr) {
      return reinterpret_cast<void (*)(id, SEL, Value)>(objc_msgSend)(self, method_getName(setter), plain);
    }
    const bool notifies = [[self class] automaticallyNotifiesObserversForKey:key];
    if (notifies) [self willChangeValueForKey:key];
    if constexpr (std::is_same_v<Value, id>) {
      object_setIvarWithStrongDefault(self, ivar, plain);
    } else {
      ivar_in<Value>(self, ivar) = plain;
    }
    if (notifies) [self didChangeValueForKey:key];
  });
}

- (id)valueForKeyPath:(NSString *)path {
  const std::string text = utf8_of(path);
  if (text.starts_with('@')) {
    stop_in(self, _cmd, @"operators such as %@ are not part of ivarfit's Foundation", path);
  }
  const std::size_t dot = text.find('.');
  if (dot == std::string::npos) return [self valueForKey:path];
  return [[self valueForKey:string_of(text.substr(0, dot))] valueForKeyPath:string_of(text.substr(dot + 1))];
}

- (void)setValue:(id)value forKeyPath:(NSString *)path {
  const std::string text = utf8_of(path);
  const std::size_t dot = text.rfind('.');
  if (dot == std::string::npos) return [self setValue:value forKey:path];
  [[self valueForKeyPath:string_of(text.substr(0, dot))] setValue:value
                                                           forKey:string_of(text.substr(dot + 1))];
}

- (void)setValuesForKeysWithDictionary:(NSDictionary<NSString *, id> *)values {
  for (NSString *key in values) [self setValue:values[key] == [NSNull null] ? nil : values[key] forKey:key];
}

- (id)valueForUndefinedKey:(NSString *)key {
  stop_in(self, _cmd, @"no getter or ivar has the key %@", key);
}

- (void)setValue:(id)value forUndefinedKey:(NSString *)key {
  stop_in(self, _cmd, @"no setter or ivar has the key %@", key);
}

- (void)setNilValueForKey:(NSString *)key {
  stop_in(self, _cmd, @"%@ is a number, and cannot be set to nil", key);
}

@end
