// Looking at the bytes of live objects. <Foundation/Foundation.h> includes this header.
#pragma once

#include <objc/objc.h>

/// Prints the object's words on standard output, then names every byte. It sends no message and changes
/// no retain count, so it is safe from a debugger: `call (void) ivarfit_dump(object)`.
OBJC_EXPORT void ivarfit_dump(id object);

/// Writes the objects that are live now, by class, as `ivarfit run --heap` does at exit.
/// Returns NO, with errno set, if the file cannot be written.
OBJC_EXPORT BOOL ivarfit_write_heap(const char* path);
