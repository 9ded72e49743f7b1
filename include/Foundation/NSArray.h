// Arrays, as @[] makes them. A subclass supplies -count and -objectAtIndex:.
#pragma once

#include <Foundation/NSObject.h>

#ifdef __OBJC__

OBJC_VISIBLE
@interface NSArray<__covariant Element> : NSObject <NSCopying, NSMutableCopying, NSFastEnumeration>

+ (instancetype)array;
+ (instancetype)arrayWithArray:(NSArray<Element> *)array;
+ (instancetype)arrayWithObject:(Element)object;
+ (instancetype)arrayWithObjects:(Element)first, ... NS_REQUIRES_NIL_TERMINATION;
+ (instancetype)arrayWithObjects:(const Element[])objects count:(NSUInteger)count;
- (instancetype)initWithArray:(NSArray<Element> *)array;
- (instancetype)initWithObjects:(Element)first, ... NS_REQUIRES_NIL_TERMINATION;
- (instancetype)initWithObjects:(const Element[])objects count:(NSUInteger)count;

@property(readonly) NSUInteger count;
@property(nonatomic, readonly) Element firstObject;
@property(nonatomic, readonly) Element lastObject;
- (Element)objectAtIndex:(NSUInteger)index;
- (Element)objectAtIndexedSubscript:(NSUInteger)index;

- (NSUInteger)indexOfObject:(Element)object;
- (BOOL)containsObject:(Element)object;
- (BOOL)isEqualToArray:(NSArray<Element> *)other;

- (NSArray<Element> *)arrayByAddingObject:(Element)object;
- (NSArray<Element> *)arrayByAddingObjectsFromArray:(NSArray<Element> *)array;
- (NSArray<Element> *)sortedArrayUsingSelector:(SEL)comparison;
- (NSArray<Element> *)sortedArrayUsingComparator:(NS_NOESCAPE NSComparisonResult (^)(id, id))comparison;
- (NSString *)componentsJoinedByString:(NSString *)separator;
- (void)enumerateObjectsUsingBlock:(NS_NOESCAPE void (^)(Element object, NSUInteger index, BOOL *stop))visit;

@end

OBJC_VISIBLE
@interface NSMutableArray<Element> : NSArray <Element>

+ (instancetype)arrayWithCapacity:(NSUInteger)capacity;
- (instancetype)initWithCapacity:(NSUInteger)capacity;

- (void)addObject:(Element)object;
- (void)addObjectsFromArray:(NSArray<Element> *)array;
- (void)insertObject:(Element)object atIndex:(NSUInteger)index;
- (void)replaceObjectAtIndex:(NSUInteger)index withObject:(Element)object;
- (void)setObject:(Element)object atIndexedSubscript:(NSUInteger)index;

- (void)removeObjectAtIndex:(NSUInteger)index;
- (void)removeObject:(Element)object;
- (void)removeLastObject;
- (void)removeAllObjects;

@end

#endif
