// The plain questions about a class, and changing its superclass.
#include "runtime/classes/class_table.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/inspect/stand_ins.h"
#include "runtime/support/fatal.h"
#include "runtime/support/locks.h"

using namespace ivarfit::runtime;

const char* class_getName(Class cls) { return cls == nullptr ? "nil" : cls->name(); }

BOOL class_isMetaClass(Class cls) { return cls != nullptr && cls->is_metaclass(); }

Class class_getSuperclass(Class cls) { return cls == nullptr ? nullptr : cls->superclass; }

size_t class_getInstanceSize(Class cls) {
  if (cls == nullptr) return 0;
  note_if_stand_in(cls);
  return cls->instance_size();
}

int class_getVersion(Class cls) { return cls == nullptr ? 0 : cls->data().version; }

void class_setVersion(Class cls, int version) {
  if (cls != nullptr) cls->data().version = version;
}

Class class_setSuperclass(Class cls, Class superclass) {
  if (cls == nullptr || superclass == nullptr) return nullptr;
  const auto reparent = [](Class child, Class parent) {
    unlink_from_superclass(child);
    child->superclass = parent;
    link_to_superclass(child);
    methods_changed(child);
  };

  const std::lock_guard lock(metadata_lock);
  if (superclass->descends_from(cls)) fatal("class_setSuperclass: %s would inherit from itself", cls->name());
  Class previous = cls->superclass;
  reparent(cls, superclass);
  if (!cls->is_metaclass()) reparent(cls->isa, superclass->isa);
  return previous;
}
