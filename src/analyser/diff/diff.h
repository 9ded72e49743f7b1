#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "counts/census.h"
#include "model/model.h"
#include "project/policy.h"

// What changed between two versions, why, and whether the project accepts it.
namespace ivarfit::diff {

struct FieldChange {
  enum class Action : std::uint8_t { added, removed, resized, moved };

  Action action = Action::added;
  const Field* before = nullptr;
  const Field* after = nullptr;
};

/// The fields of `before` that are gone, then those of `after` that differ. Fields are matched by name.
std::vector<FieldChange> compare_fields(const Type& before, const Type& after);

enum class ChangeKind : std::uint8_t {
  /// Into a larger bucket; or, under a base of unknown size, by bytes that can make an instance larger.
  grew,
  /// Its size was known, and is not now, or can no longer be compared.
  became_unknown,
  /// Its size is as it was, and over its budget.
  unchanged,
  /// It has more bytes in use, in the same bucket.
  grew_free,
  shrank,
  shrank_free,
  /// Its fields differ, with no gain or loss that can be measured.
  changed,
  became_known,
  added,
  removed,
};

enum class Verdict : std::uint8_t { fine, tolerated, within_budget, grew, over_budget, unknown };

/// As JSON spells them, in the enumerators' order.
inline constexpr std::array<std::string_view, 10> change_kind_names{
    "grew",        "became_unknown", "unchanged",    "grew_free", "shrank",
    "shrank_free", "changed",        "became_known", "added",     "removed"};
inline constexpr std::array<std::string_view, 6> verdict_names{"fine", "tolerated",   "within_budget",
                                                               "grew", "over_budget", "unknown"};
inline constexpr std::array<std::string_view, 4> field_action_names{"added", "removed", "resized", "moved"};

struct Change {
  const Type* before = nullptr;
  const Type* after = nullptr;
  ChangeKind kind = ChangeKind::changed;
  Verdict verdict = Verdict::fine;
  /// In the gated size. 0 where the two cannot be compared.
  std::int64_t growth = 0;
  std::vector<FieldChange> fields;
  /// How much its superclass grew, and the nearest ancestor whose own declaration changed.
  std::int64_t inherited_growth = 0;
  Atom inherited_from;
  std::optional<std::uint64_t> budget;
  /// Live instances, where counts were given.
  std::optional<std::uint64_t> count;
  /// Its budget for all of them, if it has one and they take more, and what they take.
  std::optional<std::uint64_t> exceeded_live_budget;
  std::int64_t live_bytes = 0;
  /// The policy does not fail on a verdict of this kind.
  bool excused = false;

  [[nodiscard]] const Type& type() const { return after != nullptr ? *after : *before; }
  [[nodiscard]] bool is_objectionable() const {
    return verdict == Verdict::grew || verdict == Verdict::over_budget || verdict == Verdict::unknown;
  }
  [[nodiscard]] bool fails() const { return is_objectionable() && !excused; }
  [[nodiscard]] bool is_renamed() const {
    return before != nullptr && after != nullptr && before->name != after->name;
  }
  [[nodiscard]] bool is_only_inherited() const {
    return inherited_growth != 0 && fields.empty() &&
           before->as_class.superclass == after->as_class.superclass;
  }
  [[nodiscard]] std::int64_t live_growth() const {
    return counts::add_weighted(0, growth, count.value_or(0));
  }
};

struct Diff {
  const Report* before = nullptr;
  const Report* after = nullptr;
  /// By kind, and within a kind the largest first.
  std::vector<Change> changes;
  std::size_t unchanged = 0;
  /// Unchanged as far as can be told, but of unknown size in both versions.
  std::size_t unknown = 0;
  std::size_t ignored = 0;
  bool counted = false;
  FailOn fail_on = FailOn::growth;

  [[nodiscard]] std::size_t failures() const;
  /// What could not be read, in either version.
  [[nodiscard]] std::vector<Remark> problems() const;
  /// In bytes, over all live instances.
  [[nodiscard]] std::int64_t live_growth() const;
};

/// What the gate watches: malloc_size, or the bytes over a base of unknown size.
std::optional<std::uint64_t> gated_size(const Type& type, const Report& report);

/// A resized type's old and new malloc_size on the newest system, where that tells more than the gate's own
/// figures: under an allocator that rounds them otherwise, or as estimates.
std::optional<std::pair<std::uint64_t, std::uint64_t>> sizes_on_newest_system(const Change& change,
                                                                              const Diff& diff);

struct Version {
  const Report* report = nullptr;
  std::span<const Type* const> types;
  const counts::Census* census = nullptr;
};

/// Throws unless both are for one target and one allocator.
Diff compare(const Version& before, const Version& after, const Policy& policy);

}  // namespace ivarfit::diff
