// The masks that debuggers read are declared with the other internal names.
#pragma once

#include <objc/objc-internal.h>
