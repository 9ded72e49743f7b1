#include "advice/members.h"

#include <algorithm>

#include "layout/placement.h"

namespace ivarfit::advice {

std::size_t count_bases(const Type& type) {
  const auto is_base = [](const Field& field) {
    return field.origin == Origin::base || field.origin == Origin::vtable_pointer;
  };
  return static_cast<std::size_t>(std::ranges::find_if_not(type.fields, is_base) - type.fields.begin());
}

std::size_t count_fixed_last(std::span<const Field> fields) {
  if (fields.empty()) return 0;
  const Field& last = fields.back();
  if (last.name.starts_with("_$")) return 1 + count_fixed_last(fields.first(fields.size() - 1));
  return last.shape.is_array || (last.record && count_fixed_last(last.record->fields) != 0) ? 1 : 0;
}

void lay_out_members(Type& record, std::size_t bases, std::uint64_t start, Target target) {
  Placer placer(target, record.packing, false, start);
  for (Field& field : std::span(record.fields).subspan(bases)) placer.place(field);
  if (bases == 0) record.as_value.alignment = placer.alignment();
  record.compiled.instance_size = sizing::align_up(placer.end(), record.as_value.alignment);
}

bool can_be_reordered(const Type& type, Target target) {
  const std::size_t bases = count_bases(type);
  if (type.kind == Kind::union_type || bases == type.fields.size()) return false;
  if (bases == 0) return is_replayable(type, target);
  if (std::ranges::count(type.fields, Origin::virtual_base, &Field::origin) != 0) return false;
  Type replayed = type;
  lay_out_members(replayed, bases, type.fields[bases].offset, target);
  return replayed.compiled.instance_size == type.compiled.instance_size &&
         std::ranges::equal(replayed.fields, type.fields, {}, &Field::offset, &Field::offset);
}

}  // namespace ivarfit::advice
