// A recipe becomes a suggestion in four steps, each with a file of its own:
//
//   draft.cpp        narrows and packs fields, and leaves every field where it is;
//   constraints.cpp  tells the order search where the fields start, and which of them may move;
//   arrange.cpp      turns the order that it finds into fields, and into edits for the author;
//   this file        lays those fields out as the compiler would, and forecasts each subclass.
//
// The search only proposes. Every figure in a suggestion comes from the last step.
#include "advice/recipes/follow.h"

#include <algorithm>

#include "advice/members.h"
#include "advice/over_estimate.h"
#include "advice/recipes/draft.h"
#include "layout/placement.h"

namespace ivarfit::advice {
namespace {

void lay_out_record(Type& advised, const Draft& draft) {
  if (advised.is_swift_value()) {
    lay_out(advised, draft.target());
  } else {
    lay_out_members(advised, count_bases(draft.type), compiler_start(draft), draft.target());
  }
  advised.resolved.unaligned_size = advised.compiled.instance_size;
}

/// In a binary the compiler may have started at any of several offsets, and the worst of them counts.
void lay_out_class(Type& advised, const Draft& draft) {
  const std::uint64_t inherited = draft.family.inherited(draft.type);
  const StartRange starts = draft.recipe.close_slide
                                ? StartRange{compiler_start(draft), compiler_start(draft)}
                                : draft.family.starts(draft.type);
  const std::uint64_t worst = worst_size(advised, draft.target(), starts, inherited);
  std::uint64_t start = starts.first;
  while (start < starts.last && worst_size(advised, draft.target(), {start, start}, inherited) != worst)
    ++start;
  advised.compiled.visible_base = start;
  lay_out(advised, draft.target());
  if (!draft.type.compiled.visible_base) advised.compiled.visible_base.reset();
  advised.resolved.slide = worst - advised.compiled.instance_size;
  advised.resolved.unaligned_size = worst;
}

/// What the recipe asks besides a new order.
std::vector<Edit> edits_before_ordering(const Type& type, const Recipe& recipe) {
  const auto fields_where = [&type](bool (*test)(const Field&)) {
    std::vector<const Field*> fields;
    for (const Field& field : type.fields) {
      if (test(field)) fields.push_back(&field);
    }
    return fields;
  };
  std::vector<Edit> edits;
  if (recipe.close_slide) edits.push_back({Edit::Action::close_slide});
  if (recipe.narrow) edits.push_back({Edit::Action::narrow, fields_where(is_narrowable)});
  if (recipe.pack) edits.push_back({Edit::Action::pack, fields_where(is_packable)});
  if (recipe.unwrap) edits.push_back({Edit::Action::unwrap, fields_where(is_unwrappable)});
  if (recipe.halve != 0) edits.push_back({Edit::Action::halve, halved_fields(type, recipe)});
  return edits;
}

std::optional<Suggestion> smallest_for(const Draft& draft, std::uint64_t worthwhile) {
  const Recipe& recipe = draft.recipe;
  if (draft.pinned >= draft.fields.size() || (recipe.keep_visible && draft.pinned == 0)) return std::nullopt;
  const Order order = smallest_order(constraints_of(draft), worthwhile);
  if (order.size > worthwhile) return std::nullopt;

  Suggestion suggestion{.type = &draft.type,
                        .advised = draft.type,
                        .edits = edits_before_ordering(draft.type, recipe),
                        .reorders_only = recipe.freedom == Recipe::Freedom::own_list,
                        .proved_smallest = order.proved_smallest && !recipe.keep_visible,
                        .proved_fewest_moves = order.proved_fewest_moves};
  arrange(draft, order, suggestion);
  draft.type.is_class() ? lay_out_class(suggestion.advised, draft)
                        : lay_out_record(suggestion.advised, draft);
  if (*suggestion.advised.resolved.unaligned_size > worthwhile) return std::nullopt;
  return suggestion;
}

/// The layout took an unknown base to end where the compiler saw it end. Only the bytes over it are known.
void withdraw_total(Resolved& advised, std::uint64_t size_today) {
  advised.bytes_over_base -= std::min(advised.bytes_over_base, size_today - *advised.unaligned_size);
  advised.unaligned_size.reset();
  advised.slide = 0;
}

}  // namespace

std::optional<Suggestion> follow_recipe(const Type& type, const Recipe& recipe, std::uint64_t worthwhile,
                                        const Family& family) {
  if (!has_a_chance(type, recipe, worthwhile, family)) return std::nullopt;
  std::optional<Suggestion> suggestion = smallest_for(draft_of(type, recipe, family), worthwhile);
  if (!suggestion || suggestion->edits.empty() || !can_be_reordered(type, family.report().target))
    return std::nullopt;
  suggestion->forecast = family.forecast(type, suggestion->advised, recipe.close_slide);
  Effect& own = suggestion->forecast.effects.front();
  own.alignment_after = suggestion->advised.as_value.alignment;
  own.over_estimate = changes_over_estimate(type, suggestion->advised, family.report());
  if (std::optional<SizeRange>& range = suggestion->advised.resolved.range;
      range && !own.over_estimate.empty()) {
    const auto [least, most] = std::ranges::minmax(own.over_estimate, {}, &SizeChange::after);
    range->least = least.after;
    range->likely = own.over_estimate.front().after;
    range->most = most.after;
  }
  if (!type.resolved.unaligned_size) withdraw_total(suggestion->advised.resolved, family.size(type));
  return suggestion;
}

}  // namespace ivarfit::advice
