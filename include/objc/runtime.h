// Classes, methods, ivars, properties and protocols at run time.
//
// Unless a comment says otherwise, a nil argument gives nil, 0 or NO. A function with "copy" in its name
// returns memory to pass to free(). A copied list ends in a null entry, and an empty one is itself null.
#pragma once

#include <objc/objc.h>
#include <stdarg.h>

// NOLINTBEGIN(bugprone-reserved-identifier): programs written for Apple's runtime use these names.

typedef struct objc_method* Method;
typedef struct objc_ivar* Ivar;
typedef struct objc_category* Category;
typedef struct objc_property* objc_property_t;

#ifdef __OBJC__
@class Protocol;
#else
typedef struct objc_object Protocol;
#endif

struct objc_method_description {
  SEL name;
  char* types;
};

typedef struct {
  const char* name;
  const char* value;
} objc_property_attribute_t;

// Objects

OBJC_EXPORT Class object_getClass(id object);
/// Returns the previous class.
OBJC_EXPORT Class object_setClass(id object, Class cls);
OBJC_EXPORT BOOL object_isClass(id object);
/// Copies the bytes, and with them the strong and weak references of classes compiled with ARC.
OBJC_EXPORT id object_copy(id object, size_t extra_bytes) OBJC_RETURNS_RETAINED;
/// objc_destructInstance, then free. Returns nil.
OBJC_EXPORT id object_dispose(id object);

OBJC_EXPORT id object_getIvar(id object, Ivar ivar);
/// Honours an ivar known to be strong or weak. Any other is assigned without a retain.
OBJC_EXPORT void object_setIvar(id object, Ivar ivar, id value);
/// As object_setIvar, but an ivar of unknown ownership counts as strong.
OBJC_EXPORT void object_setIvarWithStrongDefault(id object, Ivar ivar, id value);
OBJC_EXPORT Ivar object_getInstanceVariable(id object, const char* name, void** value);
OBJC_EXPORT Ivar object_setInstanceVariable(id object, const char* name, void* value);
OBJC_EXPORT Ivar object_setInstanceVariableWithStrongDefault(id object, const char* name, void* value);

// Making instances

OBJC_EXPORT id class_createInstance(Class cls, size_t extra_bytes) OBJC_RETURNS_RETAINED;
/// `zone` is a malloc_zone_t. An instance in a zone has a raw isa.
OBJC_EXPORT id class_createInstanceFromZone(Class cls, size_t extra_bytes, void* zone) OBJC_RETURNS_RETAINED;
/// Makes an object of `bytes`, which must be zeroed, aligned and at least class_getInstanceSize long.
OBJC_EXPORT id objc_constructInstance(Class cls, void* bytes) OBJC_RETURNS_RETAINED;
/// Destroys ivars, associations and weak references, and leaves the memory to the caller.
OBJC_EXPORT void* objc_destructInstance(id object);

// Finding classes

OBJC_EXPORT Class objc_getClass(const char* name);
OBJC_EXPORT Class objc_getMetaClass(const char* name);
OBJC_EXPORT Class objc_lookUpClass(const char* name);
/// Stops the program if there is no such class.
OBJC_EXPORT Class objc_getRequiredClass(const char* name);
/// Fills at most `capacity` entries, and returns how many classes there are.
OBJC_EXPORT int objc_getClassList(Class* buffer, int capacity);
OBJC_EXPORT Class* objc_copyClassList(unsigned int* count);

/// Asked by objc_getClass about a name that no class has. A hook passes on to the one that it replaced.
typedef BOOL (*objc_hook_getClass)(const char* name, Class* result);
OBJC_EXPORT void objc_setHook_getClass(objc_hook_getClass hook, objc_hook_getClass* previous);

struct mach_header;
typedef void (*objc_func_loadImage)(const struct mach_header* header);
/// Calls `callback` for each image that is loaded, and for later ones before their +load methods. Here
/// `header` points at an ELF header; dladdr gives its path.
OBJC_EXPORT void objc_addLoadImageFunc(objc_func_loadImage callback);

#ifdef __BLOCKS__
/// As `image`, selects the classes made at run time.
#define OBJC_DYNAMIC_CLASSES ((const void*)-1)
/// Visits the classes of `image` (a dlopen handle, or null for the caller's) that pass every filter given.
OBJC_EXPORT void objc_enumerateClasses(const void* image, const char* name_prefix, Protocol* conforming_to,
                                       Class subclassing, void (^OBJC_NOESCAPE visit)(Class cls, BOOL* stop));
#endif

// Images

OBJC_EXPORT const char** objc_copyImageNames(unsigned int* count);
/// Null for a class made at run time.
OBJC_EXPORT const char* class_getImageName(Class cls);
OBJC_EXPORT const char** objc_copyClassNamesForImage(const char* image, unsigned int* count);

typedef BOOL (*objc_hook_getImageName)(Class cls, const char** result);
OBJC_EXPORT void objc_setHook_getImageName(objc_hook_getImageName hook, objc_hook_getImageName* previous);

// Classes

/// "nil" for Nil.
OBJC_EXPORT const char* class_getName(Class cls);
OBJC_EXPORT BOOL class_isMetaClass(Class cls);
OBJC_EXPORT Class class_getSuperclass(Class cls);
/// Moves no ivar. Returns the previous superclass.
OBJC_EXPORT Class class_setSuperclass(Class cls, Class superclass);
OBJC_EXPORT int class_getVersion(Class cls);
OBJC_EXPORT void class_setVersion(Class cls, int version);
/// The end of the last ivar, rounded up to a word.
OBJC_EXPORT size_t class_getInstanceSize(Class cls);

/// Nil if the name is taken. Add ivars, then register the class.
OBJC_EXPORT Class objc_allocateClassPair(Class superclass, const char* name, size_t extra_bytes);
OBJC_EXPORT void objc_registerClassPair(Class cls);
/// The class must have no instances and no subclasses left.
OBJC_EXPORT void objc_disposeClassPair(Class cls);
/// A class with its own copy of the instance methods, and the original's metaclass.
OBJC_EXPORT Class objc_duplicateClass(Class original, const char* name, size_t extra_bytes);

// Ivars

/// Searches superclasses too.
OBJC_EXPORT Ivar class_getInstanceVariable(Class cls, const char* name);
OBJC_EXPORT Ivar class_getClassVariable(Class cls, const char* name);
OBJC_EXPORT Ivar* class_copyIvarList(Class cls, unsigned int* count);
/// Only between objc_allocateClassPair and objc_registerClassPair. The alignment is 1 << log2_alignment.
OBJC_EXPORT BOOL class_addIvar(Class cls, const char* name, size_t size, uint8_t log2_alignment,
                               const char* types);
/// Each byte of a layout is a count of words to skip, then of words that hold references, in 4 bits each.
OBJC_EXPORT const uint8_t* class_getIvarLayout(Class cls);
OBJC_EXPORT const uint8_t* class_getWeakIvarLayout(Class cls);
OBJC_EXPORT void class_setIvarLayout(Class cls, const uint8_t* layout);
OBJC_EXPORT void class_setWeakIvarLayout(Class cls, const uint8_t* layout);

OBJC_EXPORT const char* ivar_getName(Ivar ivar);
OBJC_EXPORT const char* ivar_getTypeEncoding(Ivar ivar);
OBJC_EXPORT ptrdiff_t ivar_getOffset(Ivar ivar);

// Methods

/// These two search superclasses, and let the class resolve a method that it lacks.
OBJC_EXPORT Method class_getInstanceMethod(Class cls, SEL selector);
OBJC_EXPORT Method class_getClassMethod(Class cls, SEL selector);
/// What a message would call: _objc_msgForward if there is no such method.
OBJC_EXPORT IMP class_getMethodImplementation(Class cls, SEL selector);
#ifdef __x86_64__
OBJC_EXPORT IMP class_getMethodImplementation_stret(Class cls, SEL selector);
#endif
OBJC_EXPORT BOOL class_respondsToSelector(Class cls, SEL selector);
/// The class's own methods, those of its categories first.
OBJC_EXPORT Method* class_copyMethodList(Class cls, unsigned int* count);
/// NO if the class itself already has the method.
OBJC_EXPORT BOOL class_addMethod(Class cls, SEL selector, IMP imp, const char* types);
/// Returns what the class's own method called before, or null after adding the method.
OBJC_EXPORT IMP class_replaceMethod(Class cls, SEL selector, IMP imp, const char* types);

OBJC_EXPORT SEL method_getName(Method method);
OBJC_EXPORT IMP method_getImplementation(Method method);
OBJC_EXPORT const char* method_getTypeEncoding(Method method);
OBJC_EXPORT struct objc_method_description* method_getDescription(Method method);
/// Counts self and _cmd, which are arguments 0 and 1.
OBJC_EXPORT unsigned int method_getNumberOfArguments(Method method);
OBJC_EXPORT char* method_copyReturnType(Method method);
OBJC_EXPORT char* method_copyArgumentType(Method method, unsigned int index);
/// These two fill the buffer as strncpy does.
OBJC_EXPORT void method_getReturnType(Method method, char* buffer, size_t capacity);
OBJC_EXPORT void method_getArgumentType(Method method, unsigned int index, char* buffer, size_t capacity);
/// Returns the previous implementation.
OBJC_EXPORT IMP method_setImplementation(Method method, IMP imp);
OBJC_EXPORT void method_exchangeImplementations(Method first, Method second);

OBJC_EXPORT BOOL sel_isEqual(SEL first, SEL second);

/// The block is copied. It takes self and then the method's arguments, without _cmd.
OBJC_EXPORT IMP imp_implementationWithBlock(id block);
OBJC_EXPORT id imp_getBlock(IMP imp);
OBJC_EXPORT BOOL imp_removeBlock(IMP imp);

OBJC_EXPORT void _objc_flush_caches(Class cls);
/// Replaces what a message with no method calls. The handlers receive the message's own arguments.
OBJC_EXPORT void objc_setForwardHandler(void* handler, void* stret_handler);

// Properties. A metaclass holds the class properties.

/// Searches superclasses too.
OBJC_EXPORT objc_property_t class_getProperty(Class cls, const char* name);
OBJC_EXPORT objc_property_t* class_copyPropertyList(Class cls, unsigned int* count);
OBJC_EXPORT BOOL class_addProperty(Class cls, const char* name, const objc_property_attribute_t* attributes,
                                   unsigned int count);
OBJC_EXPORT void class_replaceProperty(Class cls, const char* name,
                                       const objc_property_attribute_t* attributes, unsigned int count);

OBJC_EXPORT const char* property_getName(objc_property_t property);
OBJC_EXPORT const char* property_getAttributes(objc_property_t property);
OBJC_EXPORT objc_property_attribute_t* property_copyAttributeList(objc_property_t property,
                                                                  unsigned int* count);
/// Null if the attribute is absent, and empty if it has no value.
OBJC_EXPORT char* property_copyAttributeValue(objc_property_t property, const char* name);

// Protocols

/// Does not search superclasses.
OBJC_EXPORT BOOL class_conformsToProtocol(Class cls, Protocol* protocol);
OBJC_EXPORT Protocol* OBJC_UNRETAINED* class_copyProtocolList(Class cls, unsigned int* count);
/// NO if the class already conforms.
OBJC_EXPORT BOOL class_addProtocol(Class cls, Protocol* protocol);

OBJC_EXPORT Protocol* objc_getProtocol(const char* name);
OBJC_EXPORT Protocol* OBJC_UNRETAINED* objc_copyProtocolList(unsigned int* count);

OBJC_EXPORT const char* protocol_getName(Protocol* protocol);
OBJC_EXPORT BOOL protocol_isEqual(Protocol* protocol, Protocol* other);
OBJC_EXPORT BOOL protocol_conformsToProtocol(Protocol* protocol, Protocol* other);
/// The "get" functions search adopted protocols too; the "copy" functions do not.
OBJC_EXPORT struct objc_method_description protocol_getMethodDescription(Protocol* protocol, SEL selector,
                                                                         BOOL required, BOOL instance);
OBJC_EXPORT struct objc_method_description* protocol_copyMethodDescriptionList(Protocol* protocol,
                                                                               BOOL required, BOOL instance,
                                                                               unsigned int* count);
/// The compiler lists every property as required.
OBJC_EXPORT objc_property_t protocol_getProperty(Protocol* protocol, const char* name, BOOL required,
                                                 BOOL instance);
OBJC_EXPORT objc_property_t* protocol_copyPropertyList(Protocol* protocol, unsigned int* count);
OBJC_EXPORT objc_property_t* protocol_copyPropertyList2(Protocol* protocol, unsigned int* count,
                                                        BOOL required, BOOL instance);
OBJC_EXPORT Protocol* OBJC_UNRETAINED* protocol_copyProtocolList(Protocol* protocol, unsigned int* count);

/// Nil if the name is taken. A protocol can be added to only until it is registered.
OBJC_EXPORT Protocol* objc_allocateProtocol(const char* name);
OBJC_EXPORT void objc_registerProtocol(Protocol* protocol);
OBJC_EXPORT void protocol_addMethodDescription(Protocol* protocol, SEL selector, const char* types,
                                               BOOL required, BOOL instance);
OBJC_EXPORT void protocol_addProtocol(Protocol* protocol, Protocol* addition);
OBJC_EXPORT void protocol_addProperty(Protocol* protocol, const char* name,
                                      const objc_property_attribute_t* attributes, unsigned int count,
                                      BOOL required, BOOL instance);

// Associated objects

typedef uintptr_t objc_AssociationPolicy;
// NOLINTNEXTLINE(performance-enum-size): C has no narrower enumeration.
enum {
  OBJC_ASSOCIATION_ASSIGN = 0,
  OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1,
  OBJC_ASSOCIATION_COPY_NONATOMIC = 3,
  OBJC_ASSOCIATION_RETAIN = 0x301,
  OBJC_ASSOCIATION_COPY = 0x303
};

/// A nil value removes the association.
OBJC_EXPORT void objc_setAssociatedObject(id object, const void* key, id value,
                                          objc_AssociationPolicy policy);
OBJC_EXPORT id objc_getAssociatedObject(id object, const void* key);
OBJC_EXPORT void objc_removeAssociatedObjects(id object);

// Weak references

/// The object, retained and autoreleased, or nil once it has begun to deallocate.
OBJC_EXPORT id objc_loadWeak(id* location);
/// Stops the program if the object is deallocating.
OBJC_EXPORT id objc_storeWeak(id* location, id object);

// Fast enumeration

/// Called when a collection changes under a for-in loop. With no handler it stops the program.
OBJC_EXPORT void objc_enumerationMutation(id collection);
OBJC_EXPORT void objc_setEnumerationMutationHandler(void (*handler)(id));

// Type encodings

#define _C_ID '@'
#define _C_CLASS '#'
#define _C_SEL ':'
#define _C_CHR 'c'
#define _C_UCHR 'C'
#define _C_SHT 's'
#define _C_USHT 'S'
#define _C_INT 'i'
#define _C_UINT 'I'
#define _C_LNG 'l'
#define _C_ULNG 'L'
#define _C_LNG_LNG 'q'
#define _C_ULNG_LNG 'Q'
#define _C_INT128 't'
#define _C_UINT128 'T'
#define _C_FLT 'f'
#define _C_DBL 'd'
#define _C_LNG_DBL 'D'
#define _C_BFLD 'b'
#define _C_BOOL 'B'
#define _C_VOID 'v'
#define _C_UNDEF '?'
#define _C_PTR '^'
#define _C_CHARPTR '*'
#define _C_ATOM '%'
#define _C_ARY_B '['
#define _C_ARY_E ']'
#define _C_UNION_B '('
#define _C_UNION_E ')'
#define _C_STRUCT_B '{'
#define _C_STRUCT_E '}'
#define _C_VECTOR '!'
#define _C_COMPLEX 'j'
#define _C_ATOMIC 'A'
#define _C_CONST 'r'
#define _C_IN 'n'
#define _C_INOUT 'N'
#define _C_OUT 'o'
#define _C_BYCOPY 'O'
#define _C_BYREF 'R'
#define _C_ONEWAY 'V'

// NOLINTEND(bugprone-reserved-identifier)
