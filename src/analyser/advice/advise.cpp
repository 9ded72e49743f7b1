#include "advice/advise.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/ThreadPool.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "advice/indirect.h"
#include "advice/ivar_lists.h"
#include "advice/recipes/follow.h"
#include "layout/estimate.h"
#include "layout/rules/swift.h"

namespace ivarfit::advice {
namespace {

/// From the least to ask of an author to the most.
constexpr std::array<Recipe, 8> recipes{{
    {.freedom = Recipe::Freedom::own_list},
    {.freedom = Recipe::Freedom::declare},
    {.freedom = Recipe::Freedom::none, .close_slide = true},
    {.freedom = Recipe::Freedom::declare, .close_slide = true},
    {.freedom = Recipe::Freedom::declare, .narrow = true},
    {.freedom = Recipe::Freedom::declare, .pack = true},
    {.freedom = Recipe::Freedom::declare, .narrow = true, .pack = true},
    {.freedom = Recipe::Freedom::declare, .narrow = true, .pack = true, .close_slide = true},
}};

/// Swift has one list of properties, and no slide that an author could close.
constexpr std::array<Recipe, 4> swift_recipes{{
    {.freedom = Recipe::Freedom::own_list},
    {.freedom = Recipe::Freedom::declare, .unwrap = true},
    {.freedom = Recipe::Freedom::declare, .pack = true},
    {.freedom = Recipe::Freedom::declare, .pack = true, .unwrap = true},
}};

struct Merit {
  /// The bytes saved in buckets. The other allocator that a device may have counts where ours saves none.
  std::uint64_t buckets = 0;
  std::uint64_t rival_buckets = 0;
  /// With AdviceOptions::all, the bytes saved in sizes.
  std::uint64_t sizes = 0;

  auto operator<=>(const Merit&) const = default;
};

class Adviser {
 public:
  Adviser(const Report& report, const AdviceOptions& options)
      : report_(report), options_(options), family_(report), rival_(rival_allocator(report)) {}

  [[nodiscard]] bool is_too_large(const Type& type) const {
    return type.fields.size() > most_fields_advised || family_.chain_length(type) > Family::longest_chain;
  }

  [[nodiscard]] Alternatives alternatives_for(const Type& type) const {
    Alternatives alternatives;
    if (type.kind == Kind::swift_enum && !options_.reorders_only)
      keep_if_better(suggest_indirect(type, report_.target, options_.all), alternatives);
    if (type.kind == Kind::union_type || type.kind == Kind::swift_enum || type.fields.empty() ||
        type.fields.back().is_base_or_vtable())
      return alternatives;

    const std::span<const Recipe> all = is_swift(type) ? std::span<const Recipe>(swift_recipes) : recipes;
    for (const Recipe& recipe : all.first(options_.reorders_only ? 1 : all.size())) {
      // With one list, the second recipe is the first again.
      if (&recipe == &recipes[1] && !has_ivar_lists(type)) continue;
      const bool is_kept = try_recipe(type, recipe, alternatives);
      // An ivar leaves its list only where that saves more.
      const Origin first_list = type.fields.front().origin;
      const bool has_other_lists =
          has_ivar_lists(type) && (first_list == Origin::interface || first_list == Origin::extension);
      if (recipe.freedom != Recipe::Freedom::declare || !has_other_lists) continue;
      if (try_recipe(type, {Recipe::Freedom::any_list, recipe.narrow, recipe.pack, recipe.close_slide},
                     alternatives) &&
          is_kept)
        alternatives.erase(alternatives.end() - 2);
    }
    if (type.kind == Kind::swift_struct && !options_.reorders_only) try_fitting_buffer(type, alternatives);
    return alternatives;
  }

  [[nodiscard]] Merit merit_of(const Suggestion& suggestion) const {
    Merit merit{saving_of(suggestion, report_.target, report_.allocator)};
    if (merit.buckets == 0 && rival_) merit.rival_buckets = saving_of(suggestion, report_.target, *rival_);
    if (!options_.all) return merit;
    for (const Effect& effect : suggestion.forecast.effects) {
      const auto [before, after] = sizes_of(effect, report_.target, report_.allocator);
      merit.sizes += before.size - after.size;
    }
    return merit;
  }

 private:
  bool keep_if_better(std::optional<Suggestion> suggestion, Alternatives& alternatives) const {
    if (!suggestion ||
        merit_of(*suggestion) <= (alternatives.empty() ? Merit{} : merit_of(alternatives.back())))
      return false;
    alternatives.push_back(std::move(*suggestion));
    return true;
  }

  [[nodiscard]] std::uint64_t smallest_so_far(const Type& type, const Alternatives& alternatives) const {
    return alternatives.empty() ? family_.size(type) : alternatives.back().forecast.effects.front().after;
  }

  bool try_recipe(const Type& type, const Recipe& recipe, Alternatives& alternatives) const {
    return keep_if_better(
        harmless_suggestion(type, recipe, worthwhile_size(type, smallest_so_far(type, alternatives))),
        alternatives);
  }

  /// For a struct that is within a word of an existential's inline buffer, and that nothing milder brings
  /// into it.
  void try_fitting_buffer(const Type& type, Alternatives& alternatives) const {
    const std::uint64_t buffer = inline_buffer_size(report_.target);
    if (family_.size(type) > buffer + report_.target.word_size() ||
        smallest_so_far(type, alternatives) <= buffer || type.as_value.pinned ||
        type.as_value.alignment > report_.target.word_size())
      return;
    for (const std::size_t numbers : {1U, 2U}) {
      if (keep_if_better(
              harmless_suggestion(type, {.freedom = Recipe::Freedom::declare, .halve = numbers}, buffer),
              alternatives))
        return;
    }
  }

  /// The largest unaligned size that could be an improvement on `size`. A subclass can gain from any byte.
  [[nodiscard]] std::uint64_t worthwhile_size(const Type& type, std::uint64_t size) const {
    if (size == 0) return 0;
    if (!family_.subclasses(type).empty()) return size - 1;
    const Sizes sizes = sizes_at(type, size, report_.target, report_.allocator);
    if (type.is_swift_value()) return sizes.malloc_size - type.as_value.alignment;
    if (options_.all || !type.resolved.unaligned_size)
      return sizes.size - (type.is_class() ? report_.target.word_size() : 1);
    return std::max(
        sizing::previous_bucket(sizes.size, report_.size_rule()),
        sizing::previous_bucket(sizes.size, report_.target.size_rule(rival_.value_or(report_.allocator))));
  }

  [[nodiscard]] std::optional<Suggestion> harmless_suggestion(const Type& type, Recipe recipe,
                                                              std::uint64_t worthwhile) const {
    const auto is_harmless = [](const Suggestion& suggestion) {
      const auto shrinks = [](const auto& change) { return change.after <= change.before; };
      const std::vector<Effect>& effects = suggestion.forecast.effects;
      return std::ranges::all_of(effects, shrinks) &&
             std::ranges::all_of(effects.front().over_estimate, shrinks);
    };
    if (options_.groups != nullptr) recipe.groups = &options_.groups->at(&type);
    std::optional<Suggestion> suggestion = follow_recipe(type, recipe, worthwhile, family_);
    if (suggestion && is_harmless(*suggestion)) return suggestion;
    // The best order harms a subclass, or relies on a start that a binary leaves in doubt.
    const StartRange starts = family_.starts(type);
    if (!suggestion && starts.first == starts.last) return std::nullopt;
    recipe.keep_visible = true;
    suggestion = recipe.close_slide ? std::nullopt : follow_recipe(type, recipe, worthwhile, family_);
    return suggestion && is_harmless(*suggestion) ? std::move(suggestion) : std::nullopt;
  }

  const Report& report_;
  const AdviceOptions& options_;
  Family family_;
  std::optional<sizing::Allocator> rival_;
};

std::vector<Alternatives> advise_each(const Adviser& adviser, std::span<const Type* const> types) {
  constexpr std::size_t batch = 256;
  std::vector<Alternatives> results(types.size());
  llvm::DefaultThreadPool pool;
  for (std::size_t first = 0; first < types.size(); first += batch) {
    pool.async([&, first] {
      for (std::size_t index = first; index < std::min(first + batch, types.size()); ++index)
        results[index] = adviser.alternatives_for(*types[index]);
    });
  }
  pool.wait();
  return results;
}

}  // namespace

std::int64_t live_saving_of(const Suggestion& suggestion, const Report& report,
                            const counts::Census& census) {
  std::int64_t total = 0;
  for (const Effect& effect : suggestion.forecast.effects) {
    total = counts::add_weighted(
        total, static_cast<std::int64_t>(saving_of(effect, report.target, report.allocator)),
        census.of(*effect.type).count);
  }
  return total;
}

std::int64_t total_saving(const Advice& advice, const Report& report, const counts::Census* census,
                          std::optional<sizing::Allocator> allocator) {
  // Suggestions for a class and for its superclass need not add up, so only the better one counts.
  llvm::DenseMap<const Type*, std::uint64_t> best;
  for (const Alternatives& alternatives : advice.types) {
    for (const Effect& effect : alternatives.back().forecast.effects) {
      std::uint64_t& saving = best[effect.type];
      saving = std::max(saving, saving_of(effect, report.target, allocator.value_or(report.allocator)));
    }
  }
  std::int64_t total = 0;
  for (const auto& [type, saving] : best)
    total = counts::add_weighted(total, static_cast<std::int64_t>(saving),
                                 census != nullptr ? census->of(*type).count : 1);
  return total;
}

Advice advise(std::span<const Type* const> types, const Report& report, const AdviceOptions& options) {
  const Adviser adviser(report, options);
  Advice advice;
  std::vector<const Type*> examined;
  for (const Type* type : types) {
    if (type->certainty() == Certainty::unknown) {
      ++advice.unknown;
    } else if (!type->resolved.unaligned_size && !type->resolved.range && !options.all) {
      ++advice.without_total;
    } else if (adviser.is_too_large(*type)) {
      ++advice.too_large;
    } else {
      examined.push_back(type);
    }
  }
  advice.examined = examined.size();

  std::vector<Alternatives> results = advise_each(adviser, examined);
  std::vector<std::tuple<std::int64_t, Merit, Alternatives*>> ranked;
  for (Alternatives& alternatives : results) {
    if (alternatives.empty()) continue;
    const Suggestion& best = alternatives.back();
    ranked.emplace_back(options.census != nullptr ? live_saving_of(best, report, *options.census) : 0,
                        adviser.merit_of(best), &alternatives);
  }
  std::ranges::stable_sort(ranked, std::greater(),
                           [](const auto& entry) { return std::tie(get<0>(entry), get<1>(entry)); });
  for (const auto& entry : ranked) advice.types.push_back(std::move(*get<2>(entry)));
  return advice;
}

}  // namespace ivarfit::advice
