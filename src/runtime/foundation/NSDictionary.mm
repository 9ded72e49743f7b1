#include <Foundation/Foundation.h>
#include <ivarfit/stand_in.h>

#include <unordered_map>
#include <utility>
#include <vector>

#include "runtime/foundation/collection_text.h"
#include "runtime/foundation/misuse.h"
#include "runtime/foundation/root_class.h"
#include "runtime/support/immortal.h"

using namespace ivarfit::runtime;

namespace {

/// Owns its keys and values, and keeps them in an order that does not depend on addresses.
class Entries {
 public:
  Entries() = default;
  Entries(const Entries &) = delete;
  Entries &operator=(const Entries &) = delete;

  ~Entries() {
    for (id key : keys_) [key release];
    for (id value : values_) [value release];
  }

  const std::vector<id> &keys() const { return keys_; }
  const std::vector<id> &values() const { return values_; }
  unsigned long *mutations() { return &mutations_; }

  id find(id key) const {
    const auto found = positions_.find(key);
    return found == positions_.end() ? nil : values_[found->second];
  }

  void set(id key, id value) {
    ++mutations_;
    if (const auto found = positions_.find(key); found != positions_.end()) {
      return [std::exchange(values_[found->second], [value retain]) release];
    }
    keys_.push_back([key copyWithZone:nullptr]);
    values_.push_back([value retain]);
    positions_.emplace(keys_.back(), keys_.size() - 1);
  }

  void remove(id key) {
    const auto removed = positions_.extract(key);
    if (removed.empty()) return;
    ++mutations_;
    const std::size_t position = removed.mapped();
    if (const auto last = positions_.find(keys_.back()); last != positions_.end()) last->second = position;
    id old_key = std::exchange(keys_[position], keys_.back());
    id old_value = std::exchange(values_[position], values_.back());
    keys_.pop_back();
    values_.pop_back();
    [old_key release];
    [old_value release];
  }

 private:
  struct Hash {
    std::size_t operator()(id key) const { return [key hash]; }
  };
  struct Equal {
    bool operator()(id one, id other) const { return are_equal(one, other); }
  };

  std::vector<id> keys_;
  std::vector<id> values_;
  std::unordered_map<id, std::size_t, Hash, Equal> positions_;
  unsigned long mutations_ = 0;
};

struct Pairs {
  std::vector<id> values;
  std::vector<id> keys;
};

Pairs pairs_until_nil(id first, va_list rest) {
  Pairs pairs;
  for (id value = first; value != nil; value = va_arg(rest, id)) {
    pairs.values.push_back(value);
    pairs.keys.push_back(va_arg(rest, id));
  }
  return pairs;
}

}  // namespace

IVARFIT_NAMED("__NSDictionary0")
@interface EmptyDictionary : NSDictionary
@end

IVARFIT_NAMED("__NSDictionaryI")
@interface FixedDictionary : NSDictionary <IvarfitStandIn>
@end

IVARFIT_NAMED("__NSSingleEntryDictionaryI")
@interface SingleEntryDictionary : FixedDictionary <IvarfitStandIn>
@end

IVARFIT_NAMED("__NSDictionaryM")
@interface GrowingDictionary : NSMutableDictionary <IvarfitStandIn>
@end

@interface NSDictionary ()
- (Entries *)entries;
@end

extern ClassSymbol empty_dictionary_class asm("OBJC_CLASS_$___NSDictionary0");
constinit StaticInstance empty_dictionary{&empty_dictionary_class};
/// What @{} compiles to.
OBJC_VISIBLE constinit StaticInstance *empty_dictionary_literal asm("__NSDictionary0__") = &empty_dictionary;

@implementation NSDictionary

+ (instancetype)allocWithZone:(NSZone *)zone {
  if (self == [NSDictionary class]) return [FixedDictionary allocWithZone:zone];
  if (self == [NSMutableDictionary class]) return [GrowingDictionary allocWithZone:zone];
  return [super allocWithZone:zone];
}

+ (instancetype)dictionary {
  return [[[self alloc] init] autorelease];
}

+ (instancetype)dictionaryWithDictionary:(NSDictionary *)dictionary {
  return [[[self alloc] initWithDictionary:dictionary] autorelease];
}

+ (instancetype)dictionaryWithObject:(id)object forKey:(id<NSCopying>)key {
  return [self dictionaryWithObjects:&object forKeys:&key count:1];
}

+ (instancetype)dictionaryWithObjectsAndKeys:(id)first, ... {
  va_list rest;
  va_start(rest, first);
  const Pairs pairs = pairs_until_nil(first, rest);
  va_end(rest);
  return [self dictionaryWithObjects:pairs.values.data() forKeys:pairs.keys.data() count:pairs.keys.size()];
}

+ (instancetype)dictionaryWithObjects:(const id[])objects
                              forKeys:(const id<NSCopying>[])keys
                                count:(NSUInteger)count {
  return [[[self alloc] initWithObjects:objects forKeys:keys count:count] autorelease];
}

- (instancetype)initWithDictionary:(NSDictionary *)dictionary {
  if (dictionary == nil) return [self init];
  const Entries *entries = [dictionary entries];
  return [self initWithObjects:entries->values().data()
                       forKeys:entries->keys().data()
                         count:dictionary.count];
}

- (instancetype)initWithObjectsAndKeys:(id)first, ... {
  va_list rest;
  va_start(rest, first);
  const Pairs pairs = pairs_until_nil(first, rest);
  va_end(rest);
  return [self initWithObjects:pairs.values.data() forKeys:pairs.keys.data() count:pairs.keys.size()];
}

- (instancetype)initWithObjects:(const id[])objects
                        forKeys:(const id<NSCopying>[])keys
                          count:(NSUInteger)count {
  for (NSUInteger index = 0; index < count; ++index) {
    if (objects[index] == nil || keys[index] == nil) {
      require_object([self autorelease], _cmd, nil, keys[index] == nil ? "key" : "object");
    }
    [self entries]->set(keys[index], objects[index]);
  }
  return self;
}

- (Entries *)entries {
  stop_in(self, _cmd, @"ivarfit's NSDictionary cannot be subclassed");
}

- (NSUInteger)count {
  return [self entries]->keys().size();
}

- (NSArray *)allKeys {
  return [NSArray arrayWithObjects:[self entries]->keys().data() count:self.count];
}

- (NSArray *)allValues {
  return [NSArray arrayWithObjects:[self entries]->values().data() count:self.count];
}

- (id)objectForKey:(id)key {
  return [self entries]->find(key);
}

- (id)objectForKeyedSubscript:(id)key {
  return [self objectForKey:key];
}

- (id)valueForKey:(NSString *)key {
  return [self objectForKey:key];
}

- (BOOL)isEqualToDictionary:(NSDictionary *)other {
  if (other == nil || other.count != self.count) return NO;
  for (id key in self) {
    if (!are_equal(self[key], other[key])) return NO;
  }
  return YES;
}

- (BOOL)isEqual:(id)other {
  return [other isKindOfClass:[NSDictionary class]] && [self isEqualToDictionary:other];
}

- (NSUInteger)hash {
  return self.count;
}

- (void)enumerateKeysAndObjectsUsingBlock:(NS_NOESCAPE void (^)(id, id, BOOL *))visit {
  BOOL stop = NO;
  for (id key in self.allKeys) {
    if (id value = self[key]) visit(key, value, &stop);
    if (stop) return;
  }
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id[])buffer
                                    count:(NSUInteger)capacity {
  const std::vector<id> &keys = [self entries]->keys();
  state->mutationsPtr = [self entries]->mutations();
  state->itemsPtr = buffer;
  NSUInteger filled = 0;
  while (filled < capacity && state->state < keys.size()) buffer[filled++] = keys[state->state++];
  return filled;
}

- (id)copyWithZone:(NSZone *)zone {
  return [self retain];
}

- (id)mutableCopyWithZone:(NSZone *)zone {
  return [[NSMutableDictionary alloc] initWithDictionary:self];
}

- (NSString *)description {
  return describe_collection(self);
}

@end

@implementation NSMutableDictionary

+ (instancetype)dictionaryWithCapacity:(NSUInteger)capacity {
  return [self dictionary];
}

- (instancetype)initWithCapacity:(NSUInteger)capacity {
  return [self init];
}

- (void)setObject:(id)object forKey:(id<NSCopying>)key {
  require_object(self, _cmd, key, "key");
  require_object(self, _cmd, object, "object");
  [self entries]->set(key, object);
}

- (void)setObject:(id)object forKeyedSubscript:(id<NSCopying>)key {
  if (object == nil) return [self removeObjectForKey:key];
  [self setObject:object forKey:key];
}

- (void)setValue:(id)value forKey:(NSString *)key {
  self[key] = value;
}

- (void)addEntriesFromDictionary:(NSDictionary *)other {
  for (id key in other.allKeys) self[key] = other[key];
}

- (void)removeObjectForKey:(id)key {
  require_object(self, _cmd, key, "key");
  [self entries]->remove(key);
}

- (void)removeAllObjects {
  for (Entries *entries = [self entries]; !entries->keys().empty();) {
    const std::size_t before = entries->keys().size();
    entries->remove(entries->keys().back());
    if (entries->keys().size() == before) {
      stop_in(self, _cmd, @"a key's hash changed while it was in use");
    }
  }
}

- (id)copyWithZone:(NSZone *)zone {
  return [[NSDictionary alloc] initWithDictionary:self];
}

@end

@implementation EmptyDictionary

IVARFIT_UNCOUNTED(-)

- (Entries *)entries {
  static Immortal<Entries> none;
  return &*none;
}

@end

@implementation FixedDictionary {
  Entries _entries;
}

- (instancetype)init {
  return [self initWithObjects:nullptr forKeys:nullptr count:0];
}

- (instancetype)initWithObjects:(const id[])objects
                        forKeys:(const id<NSCopying>[])keys
                          count:(NSUInteger)count {
  if (count == 0) {
    [self release];
    return empty_dictionary.object();
  }
  if (count == 1) object_setClass(self, [SingleEntryDictionary class]);
  return [super initWithObjects:objects forKeys:keys count:count];
}

- (Entries *)entries {
  return &_entries;
}

@end

@implementation SingleEntryDictionary
@end

@implementation GrowingDictionary {
  Entries _entries;
}

- (Entries *)entries {
  return &_entries;
}

@end
