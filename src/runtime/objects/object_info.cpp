// An object's class.
#include <objc/objc-internal.h>

#include "runtime/dispatch/initialize.h"
#include "runtime/objects/isa.h"
#include "runtime/support/fatal.h"

using namespace ivarfit::runtime;

const uintptr_t objc_debug_isa_class_mask = isa_layout.class_bits;
const uintptr_t objc_debug_isa_magic_mask = isa_layout.magic | ivarfit::sizing::isa_nonpointer;
const uintptr_t objc_debug_isa_magic_value =
    ivarfit::sizing::fresh_isa_bits(isa_layout) & ~isa_layout.extra_rc;

Class object_getClass(id object) { return object == nullptr ? nullptr : class_of(object); }

const char* object_getClassName(id object) { return class_getName(object_getClass(object)); }

BOOL object_isClass(id object) { return object != nullptr && class_of(object)->is_metaclass(); }

void* object_getIndexedIvars(id object) {
  return is_nil_or_tagged(object) ? nullptr
                                  : reinterpret_cast<char*>(object) + class_of(object)->instance_size();
}

uintptr_t _objc_rootHash(id object) { return reinterpret_cast<uintptr_t>(object); }

Class object_setClass(id object, Class cls) {
  if (object == nullptr || cls == nullptr) return nullptr;
  if (is_tagged(object))
    fatal("object_setClass: %s %p is a tagged pointer, which has no isa", class_of(object)->name(),
          static_cast<void*>(object));
  // A weak load sends messages under a lock, which is no place to run +initialize.
  ensure_initialized(cls);

  const Isa fresh = Isa::fresh(cls, cls->flags);
  const std::uint64_t class_fields = isa_layout.class_bits | isa_layout.has_cxx_dtor;
  const auto changed = [&](Isa isa) {
    // Zeroed memory becomes a new object.
    if (isa.bits == 0) return cls->is_metaclass() ? Isa::raw(cls) : fresh;
    return isa.is_packed() ? isa.without(class_fields).with(fresh.bits & class_fields) : Isa::raw(cls);
  };

  Isa isa = load_isa(object);
  if (isa.bits != 0 && !isa.is_packed())
    cls->set(isa.cls()->flags & class_flag::raw_instances_in_side_tables);
  while (!replace_isa(object, isa, changed(isa))) {
  }
  if (isa.bits != 0 && isa.cls()->is_metaclass()) {
    // The shortcuts described the old metaclass's +alloc.
    static_cast<Class>(object)->clear(class_flag::shortcuts);
  }
  return isa.cls();
}
