#include "layout/rules/objc.h"

#include <algorithm>

#include "layout/rules/c.h"

namespace ivarfit {

void lay_out_class(Type& type, Target target) {
  const std::uint64_t start = type.compiled.visible_base.value_or(type.compiled.instance_start);
  Placer placer(target, type.packing, false, start);
  for (Field& field : type.fields) placer.place(field);
  type.compiled.instance_start = type.fields.empty() ? start : type.fields.front().offset;
  type.compiled.instance_size = placer.end();
}

std::uint32_t largest_slide_alignment(std::span<const Field> ivars) {
  std::uint32_t largest = 1;
  for (const Field& ivar : ivars) {
    if (!ivar.is_spacer()) largest = std::max(largest, ivar.slide_alignment());
  }
  return largest;
}

}  // namespace ivarfit
