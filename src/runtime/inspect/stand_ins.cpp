// A size that comes from our own ivars must not pass for Apple's.
#include "runtime/inspect/stand_ins.h"

#include <malloc/malloc.h>

#include "runtime/classes/class_table.h"
#include "runtime/objects/isa.h"
#include "runtime/support/fatal.h"

namespace ivarfit::runtime {

void note_if_stand_in(Class cls) {
  if (!cls->has(class_flag::stand_in_layout)) return;
  if ((cls->flags.fetch_or(class_flag::stand_in_noted) & class_flag::stand_in_noted) != 0) return;
  Class stand_in = cls;
  while (stand_in->superclass != nullptr && !stand_in->has(class_flag::stand_in)) {
    stand_in = stand_in->superclass;
  }
  if (stand_in == cls) {
    warn("note: the layout of %s here is ivarfit's own, so its size is not Apple's", cls->name());
  } else {
    warn(
        "note: %s inherits from %s, whose layout here is ivarfit's own, so its size is not Apple's; "
        "see `ivarfit show`",
        cls->name(), stand_in->name());
  }
}

}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

// The linker sends a program's calls of malloc_size here, so the allocator need know nothing of classes.
// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's name.
OBJC_EXPORT size_t __wrap_malloc_size(const void* block) {
  const std::size_t size = malloc_size(block);
  if (size < sizeof(objc_object)) return size;
  const Isa isa = load_isa(static_cast<id>(const_cast<void*>(block)));
  if (ivarfit::sizing::is_packed_isa(isa.bits, isa_layout) && is_known_class(isa.cls())) {
    note_if_stand_in(isa.cls());
  }
  return size;
}
