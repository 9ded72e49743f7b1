#include "advice/recipes/draft.h"

#include <fmt/core.h>

#include <algorithm>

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
  draft.histories.push_back({&original, list, narrowed && original.origin == Origin::synthesized});
}

void add_struct_of_bits(Draft& draft) {
  const auto booleans = static_cast<std::uint64_t>(std::ranges::count_if(draft.type.fields, is_packable));
  const bool has_lists = has_ivar_lists(draft.type);
  const std::ptrdiff_t from_the_end = ends_in_array(draft.fields) ? 1 : 0;
  draft.fields.insert(draft.fields.end() - from_the_end,
                      {.name = flags_name(draft.type),
                       .type = fmt::format("struct of {} bits", booleans),
                       .size = (booleans + 7) / 8,
                       .origin = has_lists ? Origin::synthesized : Origin::member});
  draft.histories.insert(draft.histories.end() - from_the_end,
                         {nullptr, has_lists ? Draft::implementation_list : 0, true});
}

std::size_t count_pinned(const Draft& draft) {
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
  if (recipe.pack) add_struct_of_bits(draft);
  draft.pinned = count_pinned(draft);
  return draft;
}

}  // namespace ivarfit::advice
