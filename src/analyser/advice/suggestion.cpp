#include "advice/suggestion.h"

#include <algorithm>
#include <map>

#include "sizing/alignment.h"
#include "sizing/instance_size.h"

namespace ivarfit::advice {

Atom flags_name(const Type& type) {
  static const Atom for_ivars = "_flags";
  static const Atom for_members = "flags";
  Atom name = type.kind == Kind::objc_class ? for_ivars : for_members;
  while (std::ranges::count(type.fields, name, &Field::name) != 0) name = name.str() + "_";
  return name;
}

std::string_view halved_type(const Field& field) {
  if (field.shape.form == Form::floating) return "Float";
  return field.shape.form == Form::signed_integer ? "Int32" : "UInt32";
}

std::string_view written_name(const Field& field) {
  const std::string_view declaration = field.swift.declaration;
  if (declaration.empty() || declaration.starts_with('(')) return field.name;
  return declaration.substr(declaration.rfind(' ') + 1);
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
  if (type.is_swift_value())
    return {unaligned_size, sizing::align_up(unaligned_size, type.as_value.alignment)};
  const std::uint64_t size =
      type.is_class() ? sizing::instance_size(unaligned_size, target.word_size()) : unaligned_size;
  return {size, sizing::good_size(size, target.size_rule(allocator))};
}

std::pair<Sizes, Sizes> sizes_of(const Effect& effect, Target target, sizing::Allocator allocator) {
  const Type& type = *effect.type;
  const SizeChange change =
      effect.over_estimate.empty() ? SizeChange{effect.before, effect.after} : effect.over_estimate.front();
  return {sizes_at(type, change.before, target, allocator),
          type.is_swift_value() ? Sizes{change.after, sizing::align_up(change.after, effect.alignment_after)}
                                : sizes_at(type, change.after, target, allocator)};
}

std::uint64_t saving_of(const Effect& effect, Target target, sizing::Allocator allocator) {
  const Resolved& resolved = effect.type->resolved;
  const bool is_certain =
      resolved.unaligned_size && (!resolved.range || resolved.range->least == resolved.range->most);
  if (!is_certain && effect.over_estimate.empty()) return 0;
  const auto [before, after] = sizes_of(effect, target, allocator);
  std::uint64_t least = before.malloc_size - after.malloc_size;
  const auto bucket = [&](std::uint64_t size) {
    return sizes_at(*effect.type, size, target, allocator).malloc_size;
  };
  for (const SizeChange change : effect.over_estimate)
    least = std::min(least, bucket(change.before) - bucket(change.after));
  return least;
}

std::uint64_t saving_of(const Suggestion& suggestion, Target target, sizing::Allocator allocator) {
  std::uint64_t saving = 0;
  for (const Effect& effect : suggestion.forecast.effects) saving += saving_of(effect, target, allocator);
  return saving;
}

}  // namespace ivarfit::advice
