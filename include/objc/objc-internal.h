// What compiled code and root classes call. Programs seldom need these, but experiments do.
#pragma once

#include <objc/message.h>
#include <objc/runtime.h>

// NOLINTBEGIN(bugprone-reserved-identifier): compiled code and Apple's programs use these names.

// Allocation. Each skips the message when the class does not override it.

OBJC_EXPORT id objc_alloc(Class cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id objc_allocWithZone(Class cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id objc_alloc_init(Class cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id objc_opt_new(Class cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id objc_opt_self(id object);
OBJC_EXPORT Class objc_opt_class(id object);
OBJC_EXPORT BOOL objc_opt_isKindOfClass(id object, Class cls);
OBJC_EXPORT BOOL objc_opt_respondsToSelector(id object, SEL selector);

/// Returns how many instances it made.
OBJC_EXPORT unsigned class_createInstances(Class cls, size_t extra_bytes, id* results, unsigned wanted);
OBJC_EXPORT id object_copyFromZone(id object, size_t extra_bytes, void* zone) OBJC_RETURNS_RETAINED;
/// +alloc returns the handler's result when memory runs out or a constructor fails. The default stops.
OBJC_EXPORT void _objc_setBadAllocHandler(id (*handler)(Class cls));

// NSObject's behaviour, for other root classes.

OBJC_EXPORT id _objc_rootAlloc(Class cls) OBJC_RETURNS_RETAINED;
/// Ignores the zone.
OBJC_EXPORT id _objc_rootAllocWithZone(Class cls, void* zone) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id _objc_rootInit(id object);
OBJC_EXPORT void _objc_rootDealloc(id object);
OBJC_EXPORT id _objc_rootRetain(id object);
OBJC_EXPORT void _objc_rootRelease(id object);
/// Releases without sending -dealloc, and says whether the caller must.
OBJC_EXPORT bool _objc_rootReleaseWasZero(id object);
OBJC_EXPORT id _objc_rootAutorelease(id object);
OBJC_EXPORT uintptr_t _objc_rootRetainCount(id object);
OBJC_EXPORT bool _objc_rootTryRetain(id object);
OBJC_EXPORT bool _objc_rootIsDeallocating(id object);
OBJC_EXPORT uintptr_t _objc_rootHash(id object);

// The functions of Clang's ARC specification.

OBJC_EXPORT id objc_retain(id object);
OBJC_EXPORT void objc_release(id object);
OBJC_EXPORT id objc_autorelease(id object);
OBJC_EXPORT id objc_retainAutorelease(id object);
OBJC_EXPORT id objc_retainBlock(id block);
OBJC_EXPORT void objc_storeStrong(id* location, id object);
OBJC_EXPORT id objc_autoreleaseReturnValue(id object);
OBJC_EXPORT id objc_retainAutoreleaseReturnValue(id object);
OBJC_EXPORT id objc_retainAutoreleasedReturnValue(id object);
OBJC_EXPORT id objc_unsafeClaimAutoreleasedReturnValue(id object);

OBJC_EXPORT void* objc_autoreleasePoolPush(void);
OBJC_EXPORT void objc_autoreleasePoolPop(void* token);
/// Lists this thread's pools on standard error.
OBJC_EXPORT void _objc_autoreleasePoolPrint(void);

OBJC_EXPORT id objc_initWeak(id* location, id object);
/// The OrNil forms store nil, where the others stop, if the object is deallocating.
OBJC_EXPORT id objc_initWeakOrNil(id* location, id object);
OBJC_EXPORT id objc_storeWeakOrNil(id* location, id object);
OBJC_EXPORT id objc_loadWeakRetained(id* location) OBJC_RETURNS_RETAINED;
OBJC_EXPORT void objc_copyWeak(id* to, id* from);
OBJC_EXPORT void objc_moveWeak(id* to, id* from);
OBJC_EXPORT void objc_destroyWeak(id* location);

// Synthesized accessors.

OBJC_EXPORT id objc_getProperty(id object, SEL selector, ptrdiff_t offset, BOOL atomic);
/// `copy` is 0 to retain the value, 1 to copy it, and 2 for a mutable copy.
OBJC_EXPORT void objc_setProperty(id object, SEL selector, ptrdiff_t offset, id value, BOOL atomic,
                                  signed char copy);
OBJC_EXPORT void objc_setProperty_atomic(id object, SEL selector, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_nonatomic(id object, SEL selector, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_atomic_copy(id object, SEL selector, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_nonatomic_copy(id object, SEL selector, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_copyStruct(void* to, const void* from, ptrdiff_t size, BOOL atomic, BOOL has_strong);
OBJC_EXPORT void objc_copyCppObjectAtomic(void* to, const void* from, void (*copy)(void*, const void*));

// Messages. These two start at the superclass of `super_class`.

OBJC_DISPATCHER(id, objc_msgSendSuper2, struct objc_super*, SEL);
#ifdef __x86_64__
OBJC_DISPATCHER(void, objc_msgSendSuper2_stret, struct objc_super*, SEL);
#endif

OBJC_EXPORT IMP object_getMethodImplementation(id object, SEL selector);
/// The encoding with class names and block signatures, where the compiler recorded one.
OBJC_EXPORT const char* _protocol_getMethodTypeEncoding(Protocol* protocol, SEL selector, BOOL required,
                                                        BOOL instance);

/// The bits of a packed isa that hold the class.
OBJC_EXPORT const uintptr_t objc_debug_isa_class_mask;
OBJC_EXPORT const uintptr_t objc_debug_isa_magic_mask;
OBJC_EXPORT const uintptr_t objc_debug_isa_magic_value;

/// The bit that marks a tagged pointer, and what its payload is XORed with, which here is zero.
OBJC_EXPORT uintptr_t objc_debug_taggedpointer_mask;
OBJC_EXPORT uintptr_t objc_debug_taggedpointer_obfuscator;

// NOLINTEND(bugprone-reserved-identifier)
