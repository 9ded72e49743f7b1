#include "fix/safety/fix_checks.h"

#include <llvm/Support/Regex.h>

#include <algorithm>

#include "advice/ivar_lists.h"

namespace ivarfit::fix {
namespace {

std::vector<std::string_view> names_in_order(const Type& type) {
  std::vector<std::string_view> names;
  for (const Field& field : type.fields) {
    if (!field.is_spacer()) names.push_back(field.name);
  }
  return names;
}

bool is_filler(std::string_view name) {
  static const llvm::Regex filler("^_*(pad|reserved|unused|spare|filler)[_0-9]*$|^_+padding|^padding_?[0-9]",
                                  llvm::Regex::IgnoreCase);
  return filler.match(name);
}

}  // namespace

std::optional<std::string> reason_to_decline(const Type& type) {
  if (!type.is_from_source()) return "it was read from a binary";
  for (const Doubt& doubt : type.all_doubts()) {
    // A system update may change these sizes, and with them the saving, but not what the program does.
    if (doubt.code != codes::system_class_size && doubt.code != codes::swift_resilient_type)
      return fmt::format("its layout is {}: {}", name_of(type.certainty()), doubt.reason);
  }
  if (!type.resolved.unaligned_size && !type.resolved.range)
    return fmt::format("the size of {} is not known; pass --base", type.resolved.unknown_base);
  if (advice::is_swift(type)) return std::nullopt;
  if (type.name.ends_with('>')) return "it is a template, whose other instances could grow";
  if (type.packing.packed || type.packing.max_alignment != 0 ||
      std::ranges::any_of(type.fields, &Field::packed))
    return "it is packed, so its layout was chosen with care";
  for (const Field& field : type.fields) {
    if (field.value == Value::constructed)
      return fmt::format("{} is a C++ object, and those are constructed and destroyed in their order",
                         field.name);
    const bool is_marker = field.is_spacer() ? !advice::is_closing_spacer(type, field)
                                             : field.size == 0 && &field != &type.fields.back();
    if (is_marker && !field.is_base_or_vtable())
      return "an unnamed bit-field or an empty field marks a place in its layout";
    if (!type.is_class() && is_filler(field.name))
      return fmt::format("its field {} looks like padding that was placed by hand", field.name);
  }
  return std::nullopt;
}

std::optional<std::string> reason_to_decline(const advice::Suggestion& suggestion) {
  const Type& type = *suggestion.type;
  if (!suggestion.forecast.unchecked.empty())
    return fmt::format("the layout of its subclass {} is not known, so that could grow",
                       suggestion.forecast.unchecked.front()->name);
  const Field& first = type.fields.front();
  if (!type.is_class() && first.record && !first.name.empty() &&
      suggestion.advised.fields.front().name != first.name)
    return fmt::format("its first member, {}, is a record that a pointer to it may be cast to", first.name);
  if (joins_bit_fields(suggestion))
    return "bit-fields that are apart would share a memory location, where writes from two threads race";
  return std::nullopt;
}

std::size_t count_worth_trying(const advice::Advice& advice) {
  return static_cast<std::size_t>(std::ranges::count_if(advice.types, [](const advice::Alternatives& each) {
    return each.front().reorders_only && !reason_to_decline(*each.front().type) &&
           !reason_to_decline(each.front());
  }));
}

KeyedTypes::KeyedTypes(const Report& report) {
  for (const Type& type : report.types) {
    TypeKey key{type.name, type.location.file, type.image, 0};
    while (!types_.emplace(key, &type).second) ++get<3>(key);
    keys_.emplace(&type, key);
  }
}

const Type* KeyedTypes::find(const TypeKey& key) const {
  const auto entry = types_.find(key);
  return entry == types_.end() ? nullptr : entry->second;
}

std::optional<std::string> find_fault(const Report& before, const Report& after,
                                      std::span<const advice::Suggestion* const> applied) {
  if (!after.problems.empty()) return after.problems.front().text;
  const KeyedTypes old_types(before);
  const KeyedTypes new_types(after);
  for (const Type& old : before.types) {
    const Type* fresh = new_types.find(old_types.key_of(old));
    if (fresh == nullptr || fresh->certainty() > old.certainty())
      return fmt::format("{} would no longer be read as it is", old.name);
    if (!std::ranges::is_permutation(names_in_order(old), names_in_order(*fresh)))
      return fmt::format("the fields of {} would change", old.name);
    if (old.certainty() != Certainty::unknown && fresh->resolved.known_size() > old.resolved.known_size())
      return fmt::format("{} would grow", old.name);
  }
  for (const advice::Suggestion* suggestion : applied) {
    const Type& fresh = *new_types.find(old_types.key_of(*suggestion->type));
    // Clang sorts synthesized ivars by size, so one that holds a struct moves if that shrank too.
    const bool may_be_sorted_anew =
        applied.size() > 1 && std::ranges::any_of(fresh.fields, [](const Field& field) {
          return field.record && field.origin == Origin::synthesized;
        });
    if (names_in_order(fresh) != names_in_order(suggestion->advised) && !may_be_sorted_anew)
      return fmt::format("the fields of {} would not be in the advised order", fresh.name);
    if (fresh.resolved.known_size() > suggestion->advised.resolved.known_size())
      return fmt::format("{} would not shrink as promised", fresh.name);
  }
  return std::nullopt;
}

}  // namespace ivarfit::fix
