#include "advice/advise.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/ThreadPool.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "advice/ivar_lists.h"
#include "advice/recipes/follow.h"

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

/// The bytes saved in buckets, then in sizes.
using Merit = std::pair<std::uint64_t, std::uint64_t>;

class Adviser {
 public:
  Adviser(const Report& report, const AdviceOptions& options)
      : report_(report), options_(options), family_(report) {}

  [[nodiscard]] bool is_too_large(const Type& type) const {
    return type.fields.size() > most_fields_advised || family_.chain_length(type) > Family::longest_chain;
  }

  [[nodiscard]] Alternatives alternatives_for(const Type& type) const {
    Alternatives alternatives;
    if (type.kind == Kind::union_type || type.is_swift_value() || type.fields.empty() ||
        type.fields.back().is_base_or_vtable())
      return alternatives;
    Merit best;
    std::uint64_t size = family_.size(type);
    for (const Recipe& recipe : std::span(recipes).first(options_.reorders_only ? 1 : recipes.size())) {
      // With one list, the second recipe is the first again.
      if (&recipe == &recipes[1] && !has_ivar_lists(type)) continue;
      std::optional<Suggestion> chosen;
      const auto consider = [&](const Recipe& variant) {
        std::optional<Suggestion> suggestion =
            harmless_suggestion(type, variant, worthwhile_size(type, size));
        if (!suggestion || merit_of(*suggestion) <= best) return;
        best = merit_of(*suggestion);
        size = suggestion->forecast.effects.front().after;
        chosen = std::move(suggestion);
      };
      consider(recipe);
      // An ivar leaves its list only where that saves more.
      const Origin first_list = type.fields.front().origin;
      if (recipe.freedom == Recipe::Freedom::declare && has_ivar_lists(type) &&
          (first_list == Origin::interface || first_list == Origin::extension))
        consider({Recipe::Freedom::any_list, recipe.narrow, recipe.pack, recipe.close_slide});
      if (chosen) alternatives.push_back(std::move(*chosen));
    }
    return alternatives;
  }

  [[nodiscard]] Merit merit_of(const Suggestion& suggestion) const {
    Merit merit{saving_of(suggestion, report_.target, report_.allocator), 0};
    if (!options_.all) return merit;
    for (const Effect& effect : suggestion.forecast.effects)
      merit.second += sizes_of(*effect.type, effect.before).size - sizes_of(*effect.type, effect.after).size;
    return merit;
  }

 private:
  [[nodiscard]] Sizes sizes_of(const Type& type, std::uint64_t unaligned_size) const {
    return sizes_at(type, unaligned_size, report_.target, report_.allocator);
  }

  /// The largest unaligned size that could be an improvement on `size`. A subclass can gain from any byte.
  [[nodiscard]] std::uint64_t worthwhile_size(const Type& type, std::uint64_t size) const {
    if (size == 0) return 0;
    if (!family_.subclasses(type).empty()) return size - 1;
    const std::uint64_t rounded = sizes_of(type, size).size;
    if (options_.all) return rounded - (type.is_class() ? report_.target.word_size() : 1);
    return sizing::previous_bucket(rounded, report_.size_rule());
  }

  [[nodiscard]] std::optional<Suggestion> harmless_suggestion(const Type& type, Recipe recipe,
                                                              std::uint64_t worthwhile) const {
    const auto is_harmless = [](const Suggestion& suggestion) {
      return std::ranges::all_of(suggestion.forecast.effects,
                                 [](const Effect& effect) { return effect.after <= effect.before; });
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

std::int64_t total_saving(const Advice& advice, const Report& report, const counts::Census* census) {
  // Suggestions for a class and for its superclass need not add up, so only the better one counts.
  llvm::DenseMap<const Type*, std::uint64_t> best;
  for (const Alternatives& alternatives : advice.types) {
    for (const Effect& effect : alternatives.back().forecast.effects) {
      std::uint64_t& saving = best[effect.type];
      saving = std::max(saving, saving_of(effect, report.target, report.allocator));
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
    } else if (!type->resolved.unaligned_size && !options.all) {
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
