// Reading, writing and copying ivars by description, with the ownership that the compiler gave them.
#include <objc/objc-internal.h>

#include <cstring>

#include "runtime/objects/isa.h"

namespace ivarfit::runtime {
namespace {

enum class Ownership : std::uint8_t { unknown, strong, weak, unretained };

/// Each byte of a layout skips some words and then marks some.
bool layout_marks(const std::uint8_t* layout, std::size_t word) {
  for (std::size_t next = 0; layout != nullptr && *layout != 0; ++layout) {
    const std::size_t first_marked = next + (*layout >> 4);
    next = first_marked + (*layout & 0xf);
    if (word < next) return word >= first_marked;
  }
  return false;
}

/// A class's layouts begin at its first whole word.
std::size_t layout_start(const ClassDescription& description) {
  return sizing::align_up(description.instance_start, sizeof(id));
}

Ownership ownership_at(const ClassDescription& description, std::size_t offset) {
  const bool is_arc = (description.flags & ClassDescription::compiled_with_arc) != 0;
  if (!is_arc && (description.flags & ClassDescription::weak_ivars_without_arc) == 0)
    return Ownership::unknown;
  const std::size_t word = (offset - layout_start(description)) / sizeof(id);
  if (layout_marks(description.weak_layout, word)) return Ownership::weak;
  if (!is_arc) return Ownership::unknown;
  return layout_marks(description.strong_layout, word) ? Ownership::strong : Ownership::unretained;
}

Ownership ownership_of(id object, Ivar ivar) {
  for (Class cls = class_of(object); cls != nullptr; cls = cls->superclass) {
    const ClassDescription& description = cls->description();
    if (*ivar->offset >= description.instance_start) return ownership_at(description, *ivar->offset);
  }
  return Ownership::unknown;
}

id* word_at(id object, std::size_t offset) {
  return reinterpret_cast<id*>(reinterpret_cast<char*>(object) + offset);
}

void set_ivar(id object, Ivar ivar, id value, Ownership if_unknown) {
  if (is_nil_or_tagged(object) || ivar == nullptr) return;
  id* location = word_at(object, *ivar->offset);
  const Ownership known = ownership_of(object, ivar);
  switch (known == Ownership::unknown ? if_unknown : known) {
    case Ownership::strong: objc_storeStrong(location, value); break;
    case Ownership::weak: objc_storeWeak(location, value); break;
    default: *location = value;
  }
}

Ivar set_ivar_named(id object, const char* name, void* value, Ownership if_unknown) {
  Ivar ivar = class_getInstanceVariable(object_getClass(object), name);
  set_ivar(object, ivar, static_cast<id>(value), if_unknown);
  return ivar;
}

/// The copy's bytes already hold the references, but nothing knows of them yet.
void adopt_references(id copy, id original) {
  for (Class cls = class_of(original); cls != nullptr; cls = cls->superclass) {
    const ClassDescription& description = cls->description();
    for (std::size_t offset = layout_start(description); offset < description.unaligned_size;
         offset += sizeof(id)) {
      const Ownership ownership = ownership_at(description, offset);
      if (ownership == Ownership::strong) objc_retain(*word_at(copy, offset));
      if (ownership == Ownership::weak) objc_copyWeak(word_at(copy, offset), word_at(original, offset));
    }
  }
}

}  // namespace
}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

id object_getIvar(id object, Ivar ivar) {
  if (is_nil_or_tagged(object) || ivar == nullptr) return nullptr;
  id* location = word_at(object, *ivar->offset);
  return ownership_of(object, ivar) == Ownership::weak ? objc_loadWeak(location) : *location;
}

void object_setIvar(id object, Ivar ivar, id value) { set_ivar(object, ivar, value, Ownership::unretained); }

void object_setIvarWithStrongDefault(id object, Ivar ivar, id value) {
  set_ivar(object, ivar, value, Ownership::strong);
}

Ivar object_getInstanceVariable(id object, const char* name, void** value) {
  Ivar ivar = class_getInstanceVariable(object_getClass(object), name);
  if (value != nullptr) *value = object_getIvar(object, ivar);
  return ivar;
}

Ivar object_setInstanceVariable(id object, const char* name, void* value) {
  return set_ivar_named(object, name, value, Ownership::unretained);
}

Ivar object_setInstanceVariableWithStrongDefault(id object, const char* name, void* value) {
  return set_ivar_named(object, name, value, Ownership::strong);
}

id object_copyFromZone(id object, size_t extra_bytes, void* zone) {
  if (is_tagged(object)) return object;
  id copy = class_createInstanceFromZone(object_getClass(object), extra_bytes, zone);
  if (copy == nullptr) return nullptr;
  const std::size_t size = class_of(object)->instance_size() + extra_bytes;
  if (size > sizeof(objc_object)) std::memcpy(copy + 1, object + 1, size - sizeof(objc_object));
  adopt_references(copy, object);
  return copy;
}

id object_copy(id object, size_t extra_bytes) { return object_copyFromZone(object, extra_bytes, nullptr); }
