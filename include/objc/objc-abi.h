// The functions that compiled code calls are declared with the other internal ones.
#pragma once

#include <objc/objc-internal.h>
