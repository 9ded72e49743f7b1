#include "advice/suggestion.h"

#include <algorithm>
#include <map>

#include "sizing/instance_size.h"

namespace ivarfit::advice {

Atom flags_name(const Type& type) {
  static const Atom for_ivars = "_flags";
  static const Atom for_members = "flags";
  Atom name = type.kind == Kind::objc_class ? for_ivars : for_members;
  while (std::ranges::count(type.fields, name, &Field::name) != 0) name = name.str() + "_";
  return name;
}

bool joins_bit_fields(const Suggestion& suggestion) {
  const auto is_bits = [](const Field& field) { return field.bits && field.bits->width != 0; };
  std::map<std::string_view, std::size_t> runs;
  std::size_t run = 0;
  for (const Field& field : suggestion.type->fields) {
    if (is_bits(field)) runs[field.name] = run;
    run += is_bits(field) ? 0 : 1;
  }
  const std::vector<Field>& fields = suggestion.advised.fields;
  return std::ranges::adjacent_find(fields, [&](const Field& one, const Field& next) {
           return is_bits(one) && is_bits(next) && runs[one.name] != runs[next.name];
         }) != fields.end();
}

Sizes sizes_at(const Type& type, std::uint64_t unaligned_size, Target target, sizing::Allocator allocator) {
  const std::uint64_t size =
      type.is_class() ? sizing::instance_size(unaligned_size, target.word_size()) : unaligned_size;
  return {size, sizing::good_size(size, target.size_rule(allocator))};
}

std::uint64_t saving_of(const Effect& effect, Target target, sizing::Allocator allocator) {
  if (!effect.type->resolved.unaligned_size) return 0;
  return sizes_at(*effect.type, effect.before, target, allocator).malloc_size -
         sizes_at(*effect.type, effect.after, target, allocator).malloc_size;
}

std::uint64_t saving_of(const Suggestion& suggestion, Target target, sizing::Allocator allocator) {
  std::uint64_t saving = 0;
  for (const Effect& effect : suggestion.forecast.effects) saving += saving_of(effect, target, allocator);
  return saving;
}

}  // namespace ivarfit::advice
