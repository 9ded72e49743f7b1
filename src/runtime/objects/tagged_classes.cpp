#include <objc/objc-internal.h>

#include "runtime/objects/isa.h"

extern objc_class tagged_string_class asm("OBJC_CLASS_$_NSTaggedPointerString");
extern objc_class number_class asm("OBJC_CLASS_$___NSCFNumber");

[[gnu::used]] constinit const std::array<Class, 16> ivarfit_tagged_classes = [] {
  using ivarfit::runtime::Tag;
  std::array<Class, 16> classes{};
  classes[static_cast<std::size_t>(Tag::string)] = &tagged_string_class;
  classes[static_cast<std::size_t>(Tag::number)] = &number_class;
  return classes;
}();

uintptr_t objc_debug_taggedpointer_obfuscator = 0;
uintptr_t objc_debug_taggedpointer_mask = std::uintptr_t{1} << 63;
