#include "diff/diff.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "diff/any_base.h"
#include "diff/pairing.h"
#include "layout/cost.h"
#include "layout/estimate.h"
#include "model/os_version.h"
#include "support/error.h"

namespace ivarfit::diff {
namespace {

std::int64_t difference(std::uint64_t before, std::uint64_t after) {
  return static_cast<std::int64_t>(after) - static_cast<std::int64_t>(before);
}

/// Where its last field ends, and the bytes in its own fields, which may have gone into a hole.
std::pair<std::uint64_t, std::uint64_t> room_taken(const Type& type) {
  std::uint64_t bits = 0;
  for (const Field& field : type.fields) bits += field.width_in_bits();
  return {type.resolved.known_size(), bits};
}

/// A report from before Swift's layouts were worked out knows less of a Swift class, though it is the same.
bool is_known_better(const Type& old, const Type& fresh) {
  return old.swift.name.empty() && old.kind == Kind::swift_class && !fresh.swift.name.empty();
}

/// For a type of unknown size in both versions, whose fields are all that can be compared.
bool may_have_grown(const Change& change) {
  if (is_known_better(*change.before, *change.after)) return false;
  const auto has_other_type = [](const FieldChange& field) {
    return field.action == FieldChange::Action::resized && field.after->unsized;
  };
  const auto unsized = [](const Type& type) { return std::ranges::count_if(type.fields, &Field::unsized); };
  return room_taken(*change.after).second > room_taken(*change.before).second ||
         unsized(*change.after) > unsized(*change.before) ||
         std::ranges::any_of(change.fields, has_other_type);
}

class Comparison {
 public:
  Comparison(const Version& before, const Version& after, const Policy& policy)
      : before_(before), after_(after), policy_(policy) {}

  [[nodiscard]] Change of(const Type* old, const Type* fresh) const {
    Change change{old, fresh, old == nullptr ? ChangeKind::added : ChangeKind::removed};
    if (old != nullptr && fresh != nullptr) {
      change.fields = compare_fields(*old, *fresh);
      classify(change);
    }
    judge(change);
    const counts::Census* census = fresh != nullptr ? after_.census : before_.census;
    if (census != nullptr) change.count = census->of(change.type()).count;
    // Counts that were taken before a rename know the old name.
    if (change.count == 0U && change.is_renamed()) change.count = before_.census->of(*old).count;
    judge_live_bytes(change);
    const bool is_about_budget = change.verdict == Verdict::over_budget || change.budget;
    change.excused =
        policy_.fail_on == FailOn::never || (policy_.fail_on == FailOn::budget && !is_about_budget);
    return change;
  }

 private:
  void classify(Change& change) const {
    const Type& old = *change.before;
    const Type& fresh = *change.after;
    const std::optional<std::uint64_t> from = gated_size(old, *before_.report);
    const std::optional<std::uint64_t> to = gated_size(fresh, *after_.report);
    const bool same_footing = old.resolved.unknown_base == fresh.resolved.unknown_base;
    // A header alone gives a lower bound, which must not pass for a saving.
    const bool lost_implementation = fresh.as_class.interface_only && !old.as_class.interface_only;
    // Source and DWARF count a record's unnamed bit-fields and bases differently.
    const bool takes_other_room =
        room_taken(old) != room_taken(fresh) && (old.is_class() || !change.fields.empty());
    if (from && (!to || lost_implementation ||
                 (!same_footing && !fresh.resolved.unaligned_size && !is_known_better(old, fresh)))) {
      change.kind = ChangeKind::became_unknown;
    } else if (to && (!from || !same_footing)) {
      change.kind = ChangeKind::became_known;
    } else if (to && (*to != *from || takes_other_room)) {
      const bool is_free = !fresh.resolved.unaligned_size &&
                           is_same_size_under_any_base(old, *before_.report, fresh, *after_.report);
      change.growth = is_free ? 0 : difference(*from, *to);
      if (change.growth != 0) {
        change.kind = change.growth > 0 ? ChangeKind::grew : ChangeKind::shrank;
      } else {
        change.kind = room_taken(fresh) > room_taken(old) ? ChangeKind::grew_free : ChangeKind::shrank_free;
      }
      trace_inheritance(change);
    } else {
      const bool same = change.fields.empty() && old.as_class.superclass == fresh.as_class.superclass &&
                        !change.is_renamed();
      change.kind = same ? ChangeKind::unchanged : ChangeKind::changed;
    }
  }

  [[nodiscard]] std::int64_t inherited_growth(const Type& old, const Type& fresh) const {
    const auto inherited = [](const Report& report, const Type& type) {
      const Type* superclass = report.superclass_of(type);
      return superclass != nullptr ? superclass->resolved.known_size() : type.resolved.inherited;
    };
    return difference(inherited(*before_.report, old), inherited(*after_.report, fresh));
  }

  void trace_inheritance(Change& change) const {
    constexpr std::size_t furthest = 100;
    const Type* old = change.before;
    const Type* fresh = change.after;
    change.inherited_growth = inherited_growth(*old, *fresh);
    if (change.inherited_growth == 0) return;
    for (std::size_t step = 0; step < furthest; ++step) {
      change.inherited_from = fresh->as_class.superclass;
      if (old->as_class.superclass != fresh->as_class.superclass) return;
      old = before_.report->superclass_of(*old);
      fresh = after_.report->superclass_of(*fresh);
      if (old == nullptr || fresh == nullptr || old->as_class.superclass != fresh->as_class.superclass)
        return;
      if (inherited_growth(*old, *fresh) == 0 || !compare_fields(*old, *fresh).empty()) return;
    }
  }

  void judge(Change& change) const {
    if (change.after == nullptr) return;
    const std::optional<std::uint64_t> size = gated_size(*change.after, *after_.report);
    const Budget* budget = find_budget(policy_.budgets, *change.after);
    if (budget != nullptr) change.budget = budget->bytes;
    if (change.kind == ChangeKind::became_unknown ||
        (change.kind == ChangeKind::changed && !size && may_have_grown(change)) ||
        (budget != nullptr && !size && budget->pattern.names(*change.after))) {
      change.verdict = Verdict::unknown;
    } else if (budget != nullptr && size > budget->bytes) {
      change.verdict = Verdict::over_budget;
    } else if (change.kind == ChangeKind::grew && budget != nullptr) {
      change.verdict = Verdict::within_budget;
    } else if (change.kind == ChangeKind::grew) {
      const bool allowed = policy_.tolerance.allows(*size - static_cast<std::uint64_t>(change.growth), *size);
      change.verdict = allowed ? Verdict::tolerated : Verdict::grew;
    }
  }

  /// The counts are of an earlier build, so their measured sizes must not stand in for the new ones.
  void judge_live_bytes(Change& change) const {
    const Budget* budget =
        change.after != nullptr ? find_budget(policy_.live_budgets, *change.after) : nullptr;
    if (budget == nullptr || !change.count) return;
    const std::optional<Estimate> estimate = estimate_of(*change.after, *after_.report);
    const std::optional<std::uint64_t> size =
        estimate ? estimate->malloc_size : gated_size(*change.after, *after_.report);
    change.live_bytes = size ? counts::add_weighted(0, static_cast<std::int64_t>(*size), *change.count)
                             : after_.census->total_of(*change.after).bytes;
    if (std::cmp_less_equal(change.live_bytes, budget->bytes)) return;
    change.exceeded_live_budget = budget->bytes;
    change.verdict = Verdict::over_budget;
  }

  const Version& before_;
  const Version& after_;
  const Policy& policy_;
};

void require_same_target(const Report& before, const Report& after) {
  if (!is_same_machine(before.target, after.target)) {
    throw Error(
        "cannot compare {} with {}; give both for one target, or choose it with --arch and --platform",
        before.target.description(), after.target.description());
  }
  if (before.target.os_version != after.target.os_version)
    throw Error("the two were saved for different OS versions; choose one for both with --os-version");
  if (before.allocator != after.allocator) {
    throw Error("cannot compare sizes under {} with sizes under {}; choose one for both with --allocator",
                name_of(before.allocator), name_of(after.allocator));
  }
}

}  // namespace

std::optional<std::uint64_t> gated_size(const Type& type, const Report& report) {
  if (type.certainty() == Certainty::unknown) return std::nullopt;
  const std::optional<Cost> cost = cost_of(type, report);
  return cost ? cost->malloc_size : type.resolved.bytes_over_base;
}

std::optional<std::pair<std::uint64_t, std::uint64_t>> sizes_on_newest_system(const Change& change,
                                                                              const Diff& diff) {
  if (change.before == nullptr || change.after == nullptr || change.growth == 0) return std::nullopt;
  const auto size = [](const Type& type, const Report& report) -> std::optional<std::uint64_t> {
    if (const auto cost = cost_of(type, report.target, allocator_for_estimates(report)))
      return cost->malloc_size;
    const std::optional<Estimate> estimate = estimate_of(type, report);
    return estimate ? std::optional(estimate->malloc_size) : std::nullopt;
  };
  const std::optional<std::uint64_t> from = size(*change.before, *diff.before);
  const std::optional<std::uint64_t> to = size(*change.after, *diff.after);
  if (!from || !to ||
      (from == gated_size(*change.before, *diff.before) && to == gated_size(*change.after, *diff.after)))
    return std::nullopt;
  return std::pair(*from, *to);
}

std::size_t Diff::failures() const {
  return static_cast<std::size_t>(std::ranges::count_if(changes, &Change::fails));
}

std::vector<Remark> Diff::problems() const {
  std::vector<Remark> all = before->problems;
  all.insert(all.end(), after->problems.begin(), after->problems.end());
  return all;
}

std::int64_t Diff::live_growth() const {
  std::int64_t total = 0;
  for (const Change& change : changes) total = counts::add_weighted(total, change.live_growth(), 1);
  return total;
}

Diff compare(const Version& before, const Version& after, const Policy& policy) {
  require_same_target(*before.report, *after.report);
  Diff diff{.before = before.report,
            .after = after.report,
            .counted = after.census != nullptr,
            .fail_on = policy.fail_on};
  const Comparison comparison(before, after, policy);
  for (const auto& [old, fresh] : pair_types(before.types, after.types)) {
    if (policy.ignores(fresh != nullptr ? *fresh : *old)) {
      ++diff.ignored;
    } else if (Change change = comparison.of(old, fresh);
               change.kind != ChangeKind::unchanged || change.is_objectionable()) {
      diff.changes.push_back(std::move(change));
    } else {
      ++(fresh->certainty() == Certainty::unknown ? diff.unknown : diff.unchanged);
    }
  }
  std::ranges::stable_sort(diff.changes, {}, [](const Change& change) {
    return std::tuple(change.kind, -std::abs(change.live_growth()), !change.fails(), -std::abs(change.growth),
                      change.is_only_inherited(), std::string_view(change.type().name));
  });
  return diff;
}

}  // namespace ivarfit::diff
