// Dictionaries, as @{} makes them. They cannot be subclassed.
#pragma once

#include <Foundation/NSArray.h>

#ifdef __OBJC__

OBJC_VISIBLE
@interface NSDictionary<__covariant Key, __covariant Value>
    : NSObject <NSCopying, NSMutableCopying, NSFastEnumeration>

+ (instancetype)dictionary;
+ (instancetype)dictionaryWithDictionary:(NSDictionary<Key, Value> *)dictionary;
+ (instancetype)dictionaryWithObject:(Value)object forKey:(Key<NSCopying>)key;
+ (instancetype)dictionaryWithObjectsAndKeys:(id)first, ... NS_REQUIRES_NIL_TERMINATION;
+ (instancetype)dictionaryWithObjects:(const Value[])objects
                              forKeys:(const Key<NSCopying>[])keys
                                count:(NSUInteger)count;
- (instancetype)initWithDictionary:(NSDictionary<Key, Value> *)dictionary;
- (instancetype)initWithObjectsAndKeys:(id)first, ... NS_REQUIRES_NIL_TERMINATION;
- (instancetype)initWithObjects:(const Value[])objects
                        forKeys:(const Key<NSCopying>[])keys
                          count:(NSUInteger)count;

@property(readonly) NSUInteger count;
@property(readonly, copy) NSArray<Key> *allKeys;
@property(readonly, copy) NSArray<Value> *allValues;
- (Value)objectForKey:(Key)key;
- (Value)objectForKeyedSubscript:(Key)key;

- (BOOL)isEqualToDictionary:(NSDictionary<Key, Value> *)other;
- (void)enumerateKeysAndObjectsUsingBlock:(NS_NOESCAPE void (^)(Key key, Value object, BOOL *stop))visit;

@end

OBJC_VISIBLE
@interface NSMutableDictionary<Key, Value> : NSDictionary <Key, Value>

+ (instancetype)dictionaryWithCapacity:(NSUInteger)capacity;
- (instancetype)initWithCapacity:(NSUInteger)capacity;

- (void)setObject:(Value)object forKey:(Key<NSCopying>)key;
/// Nil removes the key.
- (void)setObject:(Value)object forKeyedSubscript:(Key<NSCopying>)key;
- (void)addEntriesFromDictionary:(NSDictionary<Key, Value> *)other;
- (void)removeObjectForKey:(Key)key;
- (void)removeAllObjects;

@end

#endif
