#include "layout/placement.h"

#include <algorithm>

#include "layout/rules/swift.h"

namespace ivarfit {

void lay_out(Type& type, Target target) {
  switch (type.kind) {
    case Kind::objc_class:
    case Kind::swift_class: lay_out_class(type, target); return;
    case Kind::structure:
    case Kind::union_type: lay_out_c_record(type, target); return;
    case Kind::swift_struct: lay_out_swift_struct(type); return;
    case Kind::swift_enum: return;
  }
}

bool is_replayable(const Type& type, Target target) {
  if (std::ranges::any_of(type.fields, [](const Field& field) { return field.is_base_or_vtable(); })) {
    return false;
  }
  Type replayed = type;
  lay_out(replayed, target);
  return replayed.compiled.instance_size == type.compiled.instance_size &&
         std::ranges::equal(replayed.fields, type.fields, [](const Field& ours, const Field& theirs) {
           return ours.offset == theirs.offset && ours.bits == theirs.bits;
         });
}

}  // namespace ivarfit
