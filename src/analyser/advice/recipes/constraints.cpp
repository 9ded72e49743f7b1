// What the order search may do with a draft's fields.
#include <algorithm>

#include "advice/ivar_lists.h"
#include "advice/members.h"
#include "advice/recipes/draft.h"
#include "layout/placement.h"
#include "sizing/slide.h"

namespace ivarfit::advice {
namespace {

using Freedom = Recipe::Freedom;

/// In a live object, so after the slide.
std::uint64_t end_of_pinned(const Draft& draft) {
  Placer placer(draft.target(), draft.type.packing, false, compiler_start(draft));
  for (Field field : std::span(draft.fields).first(draft.pinned)) placer.place(field);
  const std::uint64_t inherited =
      draft.type.is_class() ? draft.family.inherited(draft.type) : compiler_start(draft);
  return placer.end() + sizing::ivar_slide(draft.type.compiled.instance_start, inherited,
                                           largest_slide_alignment(draft.fields));
}

/// A subclass can use any byte that its superclass leaves. A class without one is rounded up to a word, and a
/// record to its alignment.
std::uint64_t size_step(const Draft& draft) {
  const Type& type = draft.type;
  if (type.is_class()) return draft.family.subclasses(type).empty() ? draft.target().word_size() : 1;
  if ((!draft.recipe.narrow && draft.recipe.halve == 0) || draft.pinned != 0) return type.as_value.alignment;
  Placer placer(draft.target(), type.packing);
  for (Field field : draft.fields) placer.place(field);
  return placer.alignment();
}

/// How many of the fields may move, of which `declared` are written out by the author.
std::size_t count_movable(const Draft& draft, std::size_t declared) {
  if (draft.recipe.freedom == Freedom::none) return 0;
  const std::size_t all = draft.fields.size() - draft.pinned - count_fixed_last(draft.fields);
  return draft.recipe.freedom == Freedom::own_list ? std::min(all, declared) : all;
}

/// Whether destroying it may release an object. A typedef of the project's own may stand for one.
bool may_hold_object(const Field& field, const Type& owner) {
  // Every Swift reference leaves bit patterns unused, and no number does.
  if (is_swift(owner))
    return field.swift.holding != Holding::value ||
           (field.swift.extra_inhabitants != 0 && field.alignment >= 4 && field.shape.form != Form::pointer);
  if (field.record)
    return std::ranges::any_of(field.record->fields,
                               [&](const Field& member) { return may_hold_object(member, owner); });
  const bool is_opaque =
      field.shape.form == Form::other && field.value == Value::other && field.alignment >= 4;
  return field.shape.form == Form::object || (is_opaque && owner.kind != Kind::structure);
}

void add_care(Constraints& constraints, const Draft& draft) {
  const auto histories = std::span(draft.histories).subspan(draft.pinned);
  for (std::size_t index = 0; index < histories.size(); ++index) {
    if (may_hold_object(constraints.fields[index], draft.type)) constraints.objects.push_back(index);
  }
  for (const std::vector<const Field*>& group : *draft.recipe.groups) {
    std::vector<std::size_t> indexes;
    for (std::size_t index = 0; index < histories.size(); ++index) {
      if (std::ranges::count(group, histories[index].original) != 0) indexes.push_back(index);
    }
    if (indexes.size() > 1) constraints.groups.push_back(std::move(indexes));
  }
}

}  // namespace

std::uint64_t compiler_start(const Draft& draft) {
  const Type& type = draft.type;
  if (draft.recipe.close_slide) return draft.family.superclass(type)->compiled.instance_size;
  return type.is_class() ? draft.family.starts(type).last : type.fields[count_bases(type)].offset;
}

Constraints constraints_of(const Draft& draft) {
  const Type& type = draft.type;
  const Freedom freedom = draft.recipe.freedom;
  const auto fields = std::span(draft.fields).subspan(draft.pinned);
  const auto histories = std::span(draft.histories).subspan(draft.pinned);
  Constraints constraints{.target = draft.target(),
                          .packing = type.packing,
                          .fields = fields,
                          .start = compiler_start(draft),
                          .inherited = type.is_class() ? draft.family.inherited(type) : compiler_start(draft),
                          .size_step = size_step(draft)};
  if (draft.recipe.keep_visible) constraints.start = constraints.inherited = end_of_pinned(draft);

  const auto is_sorted = [&type](const Field& field) { return is_sorted_by_clang(type, field); };
  const auto declared = static_cast<std::size_t>(std::ranges::find_if(fields, is_sorted) - fields.begin());
  if (freedom == Freedom::declare || freedom == Freedom::any_list) constraints.sorted_from = declared;

  const std::size_t movable = count_movable(draft, declared);
  for (std::size_t index = 0; index < movable; ++index) {
    if (histories[index].is_new) constraints.new_fields.push_back(index);
    const bool ends_block = index + 1 == movable || (freedom != Freedom::any_list &&
                                                     histories[index].list != histories[index + 1].list);
    if (ends_block) constraints.block_ends.push_back(index + 1);
  }
  if (draft.recipe.groups != nullptr) add_care(constraints, draft);
  return constraints;
}

}  // namespace ivarfit::advice
