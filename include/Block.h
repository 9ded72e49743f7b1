// Copying blocks to the heap, and releasing them.
#pragma once

#include <objc/objc-api.h>

// NOLINTBEGIN(bugprone-reserved-identifier): compiled code uses these names.

/// Moves a stack block to the heap, retains a heap block, and leaves a global one alone.
OBJC_EXPORT void* _Block_copy(const void* block);
OBJC_EXPORT void _Block_release(const void* block);

/// The compiler's copy and dispose helpers call these for each captured object, block and __block variable.
OBJC_EXPORT void _Block_object_assign(void* destination, const void* captured, int kind);
OBJC_EXPORT void _Block_object_dispose(const void* captured, int kind);

/// The block's type encoding, or null if the compiler recorded none.
OBJC_EXPORT const char* _Block_signature(void* block);

/// The addresses of these are the classes of blocks.
OBJC_EXPORT void* _NSConcreteGlobalBlock[32];
OBJC_EXPORT void* _NSConcreteStackBlock[32];
OBJC_EXPORT void* _NSConcreteMallocBlock[32];

// Variadic, because a block literal may hold commas.
#define Block_copy(...) ((__typeof(__VA_ARGS__))_Block_copy((const void*)(__VA_ARGS__)))
#define Block_release(...) _Block_release((const void*)(__VA_ARGS__))

// NOLINTEND(bugprone-reserved-identifier)
