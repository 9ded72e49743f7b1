// This folder goes before glibc's headers, so that libc++ can be compiled for Apple's targets on Linux.
// It gives the C types that libc++ holds by value the sizes that they have in Apple's SDK.
#pragma once

#include_next <bits/pthreadtypes-arch.h>

#undef __SIZEOF_PTHREAD_MUTEX_T
#define __SIZEOF_PTHREAD_MUTEX_T (sizeof(long) == 8 ? 64 : 44)
