// Of Core Foundation, only the scalar types and the counting functions.
#pragma once

#include <Foundation/NSObject.h>
