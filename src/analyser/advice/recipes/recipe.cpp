#include "advice/recipes/recipe.h"

#include <algorithm>

#include "advice/members.h"

namespace ivarfit::advice {
namespace {

/// The slide costs something, and one author implements both classes.
bool can_close_slide(const Type& type, const Family& family) {
  const Type* superclass = family.superclass(type);
  if (superclass == nullptr || !type.resolved.unaligned_size || type.resolved.slide == 0) return false;
  if (type.kind != Kind::objc_class || superclass->kind != Kind::objc_class || !superclass->listed)
    return false;
  if (type.is_from_source()) return superclass->is_from_source() && !superclass->as_class.interface_only;
  return superclass->image == type.image;
}

}  // namespace

bool is_packable(const Field& field) {
  return field.value == Value::boolean && !field.bits && field.size == 1;
}

bool is_narrowable(const Field& field) {
  return field.value == Value::enumeration && !field.bits && field.narrowest_size != 0 &&
         field.narrowest_size < field.size;
}

bool is_unwrappable(const Field& field) {
  // A lazy or wrapped property is stored under another name, by code that is not the author's.
  return field.swift.wrapped_size == field.alignment && field.size == field.alignment + 1 &&
         field.alignment >= 4 && field.swift.holding == Holding::value && written_name(field) == field.name;
}

bool is_halvable(const Field& field) {
  const Form form = field.shape.form;
  return field.size == 8 &&
         (form == Form::signed_integer || form == Form::unsigned_integer || form == Form::floating);
}

std::vector<const Field*> halved_fields(const Type& type, const Recipe& recipe) {
  std::vector<const Field*> fields;
  for (auto field = type.fields.rbegin(); field != type.fields.rend() && fields.size() < recipe.halve;
       ++field) {
    if (is_halvable(*field)) fields.insert(fields.begin(), &*field);
  }
  return fields;
}

bool has_a_chance(const Type& type, const Recipe& recipe, std::uint64_t worthwhile, const Family& family) {
  std::uint64_t bits = 0;
  std::size_t booleans = 0;
  std::size_t enumerations = 0;
  for (const Field& field : std::span(type.fields).subspan(count_bases(type))) {
    const bool packed = recipe.pack && is_packable(field);
    const bool narrowed = recipe.narrow && is_narrowable(field);
    booleans += packed ? 1 : 0;
    enumerations += narrowed ? 1 : 0;
    if (!packed) bits += narrowed ? 8ULL * field.narrowest_size : field.width_in_bits();
  }
  const auto optionals =
      recipe.unwrap ? static_cast<std::uint64_t>(std::ranges::count_if(type.fields, is_unwrappable)) : 0;
  if ((recipe.unwrap && optionals == 0) || halved_fields(type, recipe).size() != recipe.halve) return false;
  bits -= 7 * optionals + 32 * recipe.halve;
  if ((recipe.pack && booleans < 2) || (recipe.narrow && enumerations == 0)) return false;
  // Whoever packs a record has decided on its bytes.
  if ((recipe.pack || recipe.narrow) && type.packing != Packing{}) return false;
  if (recipe.close_slide && !can_close_slide(type, family)) return false;
  return family.inherited(type) + (bits + booleans + 7) / 8 <= worthwhile;
}

}  // namespace ivarfit::advice
