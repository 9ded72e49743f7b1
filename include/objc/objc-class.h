// An older name for these two headers.
#pragma once

#include <objc/message.h>
#include <objc/runtime.h>
