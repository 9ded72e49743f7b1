// The random engines hold this type, which glibc makes as wide as a pointer.
#pragma once

#define uint_fast32_t glibc_uint_fast32_t
#include_next <stdint.h>
#undef uint_fast32_t

typedef unsigned uint_fast32_t;
