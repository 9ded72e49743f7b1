#include "runtime/objects/freed_objects.h"

#include <malloc/malloc.h>

#include "runtime/classes/class_table.h"
#include "runtime/support/fatal.h"

namespace ivarfit::runtime {

void check_not_freed(id object, const char* fault) {
  if (nano::find_block(object) == nullptr || malloc_size(object) != 0) return;
  // A program may build an object in the middle of a block, where malloc_size is 0 too.
  if (is_known_class(class_of(object))) return;

  const FreedObject record = freed_record_for(object);
  if (record.object == object && is_known_class(record.cls)) {
    fatal("%s of %s %p, which has already been freed", fault, record.cls->name(), static_cast<void*>(object));
  }
  fatal("%s of object %p, which was freed too long ago, or on another thread, to know its class", fault,
        static_cast<void*>(object));
}

}  // namespace ivarfit::runtime
