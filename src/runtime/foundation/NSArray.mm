#include <Foundation/Foundation.h>
#include <ivarfit/stand_in.h>

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "runtime/foundation/collection_text.h"
#include "runtime/foundation/misuse.h"
#include "runtime/foundation/root_class.h"
#include "runtime/foundation/text.h"

using namespace ivarfit::runtime;

IVARFIT_NAMED("__NSArray0")
@interface EmptyArray : NSArray
@end

IVARFIT_NAMED("__NSArrayI")
@interface FixedArray : NSArray <IvarfitStandIn>
@end

IVARFIT_NAMED("__NSSingleObjectArrayI")
@interface SingleObjectArray : FixedArray <IvarfitStandIn>
@end

IVARFIT_NAMED("__NSArrayM")
@interface GrowingArray : NSMutableArray <IvarfitStandIn>
@end

extern ClassSymbol empty_array_class asm("OBJC_CLASS_$___NSArray0");
constinit StaticInstance empty_array{&empty_array_class};
/// What @[] compiles to.
OBJC_VISIBLE constinit StaticInstance *empty_array_literal asm("__NSArray0__") = &empty_array;

namespace {

void check_index(NSArray *array, SEL caller, NSUInteger index, NSUInteger limit) {
  if (index < limit) return;
  if (array.count == 0) {
    stop_in(array, caller, @"index %lu beyond bounds for empty array", index);
  }
  stop_in(array, caller, @"index %lu beyond bounds [0 .. %lu]", index, array.count - 1);
}

std::vector<id> elements_of(NSArray *array) {
  std::vector<id> elements;
  for (id element in array) elements.push_back(element);
  return elements;
}

std::vector<id> elements_until_nil(id first, va_list rest) {
  std::vector<id> elements;
  for (id element = first; element != nil; element = va_arg(rest, id)) elements.push_back(element);
  return elements;
}

NSArray *array_of(const std::vector<id> &elements) {
  return [NSArray arrayWithObjects:elements.data() count:elements.size()];
}

std::vector<id> retained_elements(NSArray *array, SEL caller, std::span<const id> elements) {
  if (std::ranges::count(elements, nil) != 0) require_object([array autorelease], caller, nil, "an element");
  for (id element : elements) [element retain];
  return {elements.begin(), elements.end()};
}

}  // namespace

@implementation NSArray

+ (instancetype)allocWithZone:(NSZone *)zone {
  if (self == [NSArray class]) return [FixedArray allocWithZone:zone];
  return self == [NSMutableArray class] ? [GrowingArray allocWithZone:zone] : [super allocWithZone:zone];
}

+ (instancetype)array {
  return [[[self alloc] init] autorelease];
}

+ (instancetype)arrayWithArray:(NSArray *)array {
  return [[[self alloc] initWithArray:array] autorelease];
}

+ (instancetype)arrayWithObject:(id)object {
  return [self arrayWithObjects:&object count:1];
}

+ (instancetype)arrayWithObjects:(id)first, ... {
  va_list rest;
  va_start(rest, first);
  const std::vector<id> elements = elements_until_nil(first, rest);
  va_end(rest);
  return [self arrayWithObjects:elements.data() count:elements.size()];
}

+ (instancetype)arrayWithObjects:(const id[])objects count:(NSUInteger)count {
  return [[[self alloc] initWithObjects:objects count:count] autorelease];
}

- (instancetype)initWithArray:(NSArray *)array {
  const std::vector<id> elements = elements_of(array);
  return [self initWithObjects:elements.data() count:elements.size()];
}

- (instancetype)initWithObjects:(id)first, ... {
  va_list rest;
  va_start(rest, first);
  const std::vector<id> elements = elements_until_nil(first, rest);
  va_end(rest);
  return [self initWithObjects:elements.data() count:elements.size()];
}

- (instancetype)initWithObjects:(const id[])objects count:(NSUInteger)count {
  stop_in_abstract(self, _cmd);
}

- (NSUInteger)count {
  stop_in_abstract(self, _cmd);
}

- (id)objectAtIndex:(NSUInteger)index {
  stop_in_abstract(self, _cmd);
}

- (id)objectAtIndexedSubscript:(NSUInteger)index {
  check_index(self, _cmd, index, self.count);
  return [self objectAtIndex:index];
}

- (id)firstObject {
  return self.count == 0 ? nil : [self objectAtIndex:0];
}

- (id)lastObject {
  return self.count == 0 ? nil : [self objectAtIndex:self.count - 1];
}

- (NSUInteger)indexOfObject:(id)object {
  for (NSUInteger index = 0; index < self.count; ++index) {
    if (are_equal(object, [self objectAtIndex:index])) return index;
  }
  return NSNotFound;
}

- (BOOL)containsObject:(id)object {
  return [self indexOfObject:object] != NSNotFound;
}

- (BOOL)isEqualToArray:(NSArray *)other {
  return other != nil && std::ranges::equal(elements_of(self), elements_of(other), are_equal);
}

- (BOOL)isEqual:(id)other {
  return [other isKindOfClass:[NSArray class]] && [self isEqualToArray:other];
}

- (NSUInteger)hash {
  return self.count;
}

- (NSArray *)arrayByAddingObject:(id)object {
  return [self arrayByAddingObjectsFromArray:[NSArray arrayWithObject:object]];
}

- (NSArray *)arrayByAddingObjectsFromArray:(NSArray *)array {
  std::vector<id> elements = elements_of(self);
  for (id element in array) elements.push_back(element);
  return array_of(elements);
}

- (NSArray *)sortedArrayUsingSelector:(SEL)comparison {
  return [self sortedArrayUsingComparator:^(id one, id other) {
    return reinterpret_cast<NSComparisonResult (*)(id, SEL, id)>(objc_msgSend)(one, comparison, other);
  }];
}

- (NSArray *)sortedArrayUsingComparator:(NS_NOESCAPE NSComparisonResult (^)(id, id))comparison {
  // By insertion, which stays in bounds even if the program's comparison is no order at all.
  const auto precedes = [&](id one, id other) { return comparison(other, one) > NSOrderedSame; };
  std::vector<id> sorted;
  for (id element in self) sorted.insert(std::ranges::upper_bound(sorted, element, precedes), element);
  return array_of(sorted);
}

- (NSString *)componentsJoinedByString:(NSString *)separator {
  std::string text;
  NSString *before = nil;
  for (id element in self) {
    text.append(utf8_of(std::exchange(before, separator))).append(utf8_of([element description]));
  }
  return string_of(text);
}

- (void)enumerateObjectsUsingBlock:(NS_NOESCAPE void (^)(id, NSUInteger, BOOL *))visit {
  BOOL stop = NO;
  for (NSUInteger index = 0; !stop && index < self.count; ++index) {
    visit([self objectAtIndex:index], index, &stop);
  }
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id[])buffer
                                    count:(NSUInteger)capacity {
  state->mutationsPtr = &state->extra[0];
  state->itemsPtr = buffer;
  NSUInteger filled = 0;
  while (filled < capacity && state->state < self.count)
    buffer[filled++] = [self objectAtIndex:state->state++];
  return filled;
}

- (id)copyWithZone:(NSZone *)zone {
  return [[NSArray alloc] initWithArray:self];
}

- (id)mutableCopyWithZone:(NSZone *)zone {
  return [[NSMutableArray alloc] initWithArray:self];
}

- (id)valueForKey:(NSString *)key {
  std::vector<id> values;
  for (id element in self) values.push_back(or_null([element valueForKey:key]));
  return array_of(values);
}

- (NSString *)description {
  return describe_collection(self);
}

@end

@implementation NSMutableArray

+ (instancetype)arrayWithCapacity:(NSUInteger)capacity {
  return [self array];
}

- (instancetype)initWithCapacity:(NSUInteger)capacity {
  return [self init];
}

- (void)insertObject:(id)object atIndex:(NSUInteger)index {
  stop_in_abstract(self, _cmd);
}

- (void)removeObjectAtIndex:(NSUInteger)index {
  stop_in_abstract(self, _cmd);
}

- (void)replaceObjectAtIndex:(NSUInteger)index withObject:(id)object {
  stop_in_abstract(self, _cmd);
}

- (void)addObject:(id)object {
  [self insertObject:object atIndex:self.count];
}

- (void)addObjectsFromArray:(NSArray *)array {
  for (id element : elements_of(array)) [self addObject:element];
}

- (void)setObject:(id)object atIndexedSubscript:(NSUInteger)index {
  if (index == self.count) return [self addObject:object];
  [self replaceObjectAtIndex:index withObject:object];
}

- (void)removeObject:(id)object {
  // The array may hold the only reference.
  [object retain];
  for (NSUInteger index = self.count; index-- > 0;) {
    if (are_equal(object, [self objectAtIndex:index])) [self removeObjectAtIndex:index];
  }
  [object release];
}

- (void)removeLastObject {
  if (self.count != 0) [self removeObjectAtIndex:self.count - 1];
}

- (void)removeAllObjects {
  while (self.count != 0) [self removeLastObject];
}

@end

@implementation EmptyArray

IVARFIT_UNCOUNTED(-)

- (NSUInteger)count {
  return 0;
}

- (id)objectAtIndex:(NSUInteger)index {
  check_index(self, _cmd, index, 0);
  return nil;
}

@end

@implementation FixedArray {
  std::vector<id> _elements;
}

- (instancetype)init {
  return [self initWithObjects:nullptr count:0];
}

- (instancetype)initWithObjects:(const id[])objects count:(NSUInteger)count {
  if (count == 0) {
    [self release];
    return empty_array.object();
  }
  _elements = retained_elements(self, _cmd, {objects, count});
  if (count == 1) object_setClass(self, [SingleObjectArray class]);
  return self;
}

- (void)dealloc {
  for (id element : _elements) [element release];
  [super dealloc];
}

- (NSUInteger)count {
  return _elements.size();
}

- (id)objectAtIndex:(NSUInteger)index {
  check_index(self, _cmd, index, _elements.size());
  return _elements[index];
}

- (id)copyWithZone:(NSZone *)zone {
  return [self retain];
}

@end

@implementation SingleObjectArray
@end

@implementation GrowingArray {
  std::vector<id> _elements;
  unsigned long _mutations;
}

- (instancetype)initWithObjects:(const id[])objects count:(NSUInteger)count {
  _elements = retained_elements(self, _cmd, {objects, count});
  return self;
}

- (void)dealloc {
  for (id element : _elements) [element release];
  [super dealloc];
}

- (NSUInteger)count {
  return _elements.size();
}

- (id)objectAtIndex:(NSUInteger)index {
  check_index(self, _cmd, index, _elements.size());
  return _elements[index];
}

- (void)insertObject:(id)object atIndex:(NSUInteger)index {
  require_object(self, _cmd, object, "object");
  check_index(self, _cmd, index, _elements.size() + 1);
  ++_mutations;
  _elements.insert(_elements.begin() + static_cast<std::ptrdiff_t>(index), [object retain]);
}

- (void)replaceObjectAtIndex:(NSUInteger)index withObject:(id)object {
  require_object(self, _cmd, object, "object");
  check_index(self, _cmd, index, _elements.size());
  ++_mutations;
  [std::exchange(_elements[index], [object retain]) release];
}

- (void)removeObjectAtIndex:(NSUInteger)index {
  check_index(self, _cmd, index, _elements.size());
  ++_mutations;
  id removed = _elements[index];
  _elements.erase(_elements.begin() + static_cast<std::ptrdiff_t>(index));
  [removed release];
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id[])buffer
                                    count:(NSUInteger)capacity {
  const NSUInteger filled = [super countByEnumeratingWithState:state objects:buffer count:capacity];
  state->mutationsPtr = &_mutations;
  return filled;
}

@end
