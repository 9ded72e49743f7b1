// Properties and ivars by name. Their values must be objects or numbers.
#pragma once

#include <Foundation/NSException.h>

#ifdef __OBJC__

FOUNDATION_EXPORT NSExceptionName const NSUndefinedKeyException;

@interface NSObject (NSKeyValueCoding)

@property(class, readonly) BOOL accessInstanceVariablesDirectly;

- (id)valueForKey:(NSString *)key;
- (id)valueForKeyPath:(NSString *)path;
- (void)setValue:(id)value forKey:(NSString *)key;
- (void)setValue:(id)value forKeyPath:(NSString *)path;
- (void)setValuesForKeysWithDictionary:(NSDictionary<NSString *, id> *)values;

/// These stop the program, unless they are overridden.
- (id)valueForUndefinedKey:(NSString *)key;
- (void)setValue:(id)value forUndefinedKey:(NSString *)key;
- (void)setNilValueForKey:(NSString *)key;

@end

#endif
