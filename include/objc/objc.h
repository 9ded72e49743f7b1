// The language's basic types.
#pragma once

#include <objc/objc-api.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct objc_class* Class;
typedef struct objc_selector* SEL;

/// The word is usually packed with flags and a count: read it with object_getClass.
struct objc_object {
  Class isa;
};
typedef struct objc_object* id;

#if OBJC_OLD_DISPATCH_PROTOTYPES
typedef id (*IMP)(id, SEL, ...);
#else
typedef void (*IMP)(void);
#endif

/// As on an iPhone and an Apple-silicon Mac, whatever the host.
typedef bool BOOL;
#define OBJC_BOOL_IS_BOOL 1
#define OBJC_BOOL_DEFINED

#ifdef __OBJC__
#define YES __objc_yes
#define NO __objc_no
#else
#define YES true
#define NO false
#endif

#ifndef nil
#ifdef __cplusplus
#define nil nullptr
#else
#define nil ((void*)0)
#endif
#endif
#ifndef Nil
#define Nil nil
#endif

/// "<null selector>" for a null selector.
OBJC_EXPORT const char* sel_getName(SEL selector);
/// The one selector of this name. The name is copied.
OBJC_EXPORT SEL sel_registerName(const char* name);
OBJC_EXPORT SEL sel_getUid(const char* name);
OBJC_EXPORT BOOL sel_isMapped(SEL selector);

/// "nil" for nil.
OBJC_EXPORT const char* object_getClassName(id object);
/// The extra bytes that class_createInstance put after the ivars.
OBJC_EXPORT void* object_getIndexedIvars(id object);
