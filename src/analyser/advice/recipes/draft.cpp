#include "advice/recipes/draft.h"

#include <fmt/core.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <bit>

#include "advice/ivar_lists.h"
#include "advice/members.h"

namespace ivarfit::advice {
namespace {

void add_field(Draft& draft, const Field& original, std::size_t list) {
  Field& field = draft.fields.emplace_back(original);
  const bool narrowed = draft.recipe.narrow && is_narrowable(original);
  if (narrowed) {
    field.size = field.alignment = original.narrowest_size;
    field.natural_alignment = field.stored_alignment = 0;
  }
  if (draft.recipe.unwrap && is_unwrappable(original)) {
    field.size = field.alignment;
    field.type = llvm::StringRef(original.type).rtrim("?!").str();
    field.swift.wrapped_size.reset();
  }
  if (std::ranges::count(halved_fields(draft.type, draft.recipe), &original) != 0) {
    field.size = field.alignment = 4;
    field.type = halved_type(original);
  }
  draft.histories.push_back({&original, list, narrowed && original.origin == Origin::synthesized});
}

void add_struct_of_bits(Draft& draft) {
  const auto bits =
      static_cast<std::uint64_t>(std::ranges::count_if(draft.type.fields, [&draft](const Field& field) {
        return (draft.recipe.pack && is_packable(field)) || (draft.recipe.unwrap && is_unwrappable(field));
      }));
  // An OptionSet is one of Swift's integers, and a struct of bit-fields is as many bytes as it takes.
  const bool in_swift = is_swift(draft.type);
  const std::uint64_t size = in_swift ? std::bit_ceil((bits + 7) / 8) : (bits + 7) / 8;
  const bool has_lists = has_ivar_lists(draft.type);
  const auto from_the_end = static_cast<std::ptrdiff_t>(count_fixed_last(draft.fields));
  draft.fields.insert(
      draft.fields.end() - from_the_end,
      {.name = flags_name(draft.type),
       .type = fmt::format("{} of {} bits", in_swift ? "OptionSet" : "struct", bits),
       .size = size,
       .alignment = in_swift ? static_cast<std::uint32_t>(std::min<std::uint64_t>(size, 8)) : 1,
       .origin = has_lists ? Origin::synthesized : Origin::member});
  draft.histories.insert(draft.histories.end() - from_the_end,
                         {nullptr, has_lists ? Draft::implementation_list : 0, true});
}

std::size_t count_pinned(const Draft& draft) {
  // An actor's own state comes before its properties.
  if (draft.type.swift.is_actor && draft.fields.front().name == "$defaultActor") return 1;
  if (!draft.recipe.keep_visible) return count_bases(draft.type);
  // A binary does not say which ivars are in the @interface. If any is, the first is.
  if (!has_ivar_lists(draft.type)) return 1;
  return static_cast<std::size_t>(std::ranges::count(draft.fields, Origin::interface, &Field::origin));
}

}  // namespace

Draft draft_of(const Type& type, const Recipe& recipe, const Family& family) {
  Draft draft{type, recipe, family};
  draft.fields.reserve(type.fields.size() + 1);
  std::size_t list = 0;
  for (const Field& field : type.fields) {
    if (&field != &type.fields.front() && !in_one_list(*(&field - 1), field)) ++list;
    if (is_closing_spacer(type, field) || (recipe.pack && is_packable(field))) continue;
    const bool is_last_list = field.origin == Origin::implementation || field.origin == Origin::synthesized;
    add_field(draft, field, has_ivar_lists(type) && is_last_list ? Draft::implementation_list : list);
  }
  if (recipe.pack || recipe.unwrap) add_struct_of_bits(draft);
  draft.pinned = count_pinned(draft);
  return draft;
}

}  // namespace ivarfit::advice
