// From -dealloc to free.
#include <objc/objc-internal.h>

#include "runtime/objects/associations.h"
#include "runtime/objects/cxx_ivars.h"
#include "runtime/objects/freed_objects.h"
#include "runtime/objects/side_counts.h"
#include "runtime/objects/weak.h"

namespace ivarfit::runtime {
namespace {

[[gnu::noinline]] void destruct_and_free(id object) {
  objc_destructInstance(object);
  free_object(object, class_of(object));
}

}  // namespace
}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

// Each step can run code that makes work for the later ones, so each reads the isa afresh.
void* objc_destructInstance(id object) {
  if (is_nil_or_tagged(object)) return object;
  destruct_cxx_ivars(object, class_of(object));
  if (may_be_in_side_table(object, isa_layout.has_assoc)) {
    while (remove_associations(object)) {
    }
  }
  if (may_be_in_side_table(object, isa_layout.weakly_referenced)) clear_weak_references(object);
  if (may_be_in_side_table(object, side_count_flags)) erase_side_count(object);
  return object;
}

void _objc_rootDealloc(id object) {
  if (is_tagged(object)) [[unlikely]] {
    return;
  }
  const Isa isa = load_untagged_isa(object);
  if (isa.is_packed() &&
      !isa.has_any(isa_layout.has_assoc | isa_layout.weakly_referenced | side_count_flags) &&
      !isa.cls()->has(class_flag::cxx_destructor)) [[likely]] {
    free_object(object, isa.cls());
  } else {
    destruct_and_free(object);
  }
}

id object_dispose(id object) {
  if (object != nullptr) _objc_rootDealloc(object);
  return nullptr;
}
