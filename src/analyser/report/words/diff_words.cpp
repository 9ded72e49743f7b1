#include "report/words/diff_words.h"

#include <fmt/ranges.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <array>

#include "layout/cost.h"
#include "report/summary.h"
#include "report/words/advice_words.h"
#include "report/words/estimate_words.h"
#include "report/words/heap_words.h"
#include "report/words/type_words.h"

namespace ivarfit::report {
namespace {

using diff::Change;
using diff::ChangeKind;
using diff::Verdict;

std::string room_of(const Field& field) {
  if (field.unsized) return "unknown size";
  return field.bits ? count_of(field.bits->width, "bit") : bytes(field.size);
}

std::string declaration_of(const Field& field) {
  if (!field.swift.declaration.empty()) return fmt::format("{}: {}", field.swift.declaration, field.type);
  const Atom name = field.name.empty() ? Atom("(anonymous)") : field.name;
  if (field.type.empty() || field.type == "?") return std::string(name);
  return fmt::format("{}{}{}", field.type, field.type.ends_with('*') ? "" : " ", name);
}

std::string gated_size_text(const Type& type, const Report& report) {
  const std::optional<std::uint64_t> size = diff::gated_size(type, report);
  if (!size) return "unknown";
  return type.resolved.unaligned_size ? std::to_string(*size)
                                      : fmt::format("{} + {}", type.resolved.unknown_base, *size);
}

std::vector<std::string> reasons_for_unknown(const Change& change) {
  const Type& type = *change.after;
  std::vector<std::string> reasons;
  for (const Doubt& doubt : type.all_doubts()) reasons.push_back(sentence_of(doubt));
  if (type.as_class.interface_only && reasons.empty())
    reasons.emplace_back("its @implementation was not found");
  if (!type.resolved.unknown_base.empty() && type.certainty() != Certainty::unknown) {
    reasons.push_back(fmt::format("the size of {} is not known; {}", type.resolved.unknown_base,
                                  remedy_for_base(type.resolved.unknown_base)));
  }
  return reasons;
}

std::string on_newest_system(const Change& change, std::pair<std::uint64_t, std::uint64_t> sizes,
                             const Report& report) {
  const auto [from, to] = sizes;
  const std::string_view free = change.growth > 0 ? ", at no cost" : ", at no gain";
  return fmt::format("{} {}: {} → {}{}", change.after->resolved.unaligned_size ? "on" : "estimated for",
                     system_of_estimates(report), from, to, from == to ? free : "");
}

}  // namespace

std::string_view title_of(ChangeKind kind) {
  constexpr std::array<std::string_view, diff::change_kind_names.size()> titles{
      "Grew",    "No longer known", "Unchanged", "Grew at no cost", "Shrank", "Shrank at no gain",
      "Changed", "Now known",       "Added",     "Removed"};
  return titles.at(static_cast<std::size_t>(kind));
}

std::string sizes_of(const Change& change, const diff::Diff& diff) {
  if (change.before == nullptr) return gated_size_text(*change.after, *diff.after);
  if (change.after == nullptr) return gated_size_text(*change.before, *diff.before);
  const std::string before = gated_size_text(*change.before, *diff.before);
  const std::string after = gated_size_text(*change.after, *diff.after);
  if (before != after) return fmt::format("{} → {}", before, after);
  const std::optional<std::uint64_t> from = change.before->resolved.unaligned_size;
  const std::optional<std::uint64_t> to = change.after->resolved.unaligned_size;
  return from && to && from != to ? fmt::format("{} ({} → {} used)", after, *from, *to) : after;
}

std::string describe(const diff::FieldChange& change) {
  using enum diff::FieldChange::Action;
  if (change.action == added)
    return fmt::format("+ {} ({})", declaration_of(*change.after), room_of(*change.after));
  if (change.action == removed)
    return fmt::format("− {} ({})", declaration_of(*change.before), room_of(*change.before));
  if (change.action == moved) return fmt::format("~ {} (moved)", declaration_of(*change.after));
  if (change.before->unsized && change.after->unsized)
    return fmt::format("~ {} (was {})", declaration_of(*change.after), change.before->type);
  const std::string from = room_of(*change.before);
  const std::string to = room_of(*change.after);
  return fmt::format(
      "~ {} ({})", declaration_of(*change.after),
      from != to ? fmt::format("{} → {}", from, to)
                 : fmt::format("alignment {} → {}", change.before->alignment, change.after->alignment));
}

std::vector<std::string> other_causes_of(const Change& change, const diff::Diff& diff) {
  std::vector<std::string> causes;
  if (change.after == nullptr) {
    const auto inactive = std::ranges::find(diff.after->inactive, change.before->name, &InactiveClass::name);
    if (inactive != diff.after->inactive.end())
      causes.push_back(fmt::format("left out by `{}`", inactive->condition));
    return causes;
  }
  if (change.verdict == Verdict::unknown) causes = reasons_for_unknown(change);
  if (change.before == nullptr) return causes;
  if (change.is_renamed()) causes.push_back(fmt::format("it was {}", change.before->name));
  if (change.before->as_class.superclass != change.after->as_class.superclass) {
    const auto name = [](Atom superclass) { return superclass.empty() ? Atom("none") : superclass; };
    causes.push_back(fmt::format("its superclass is {}, and was {}", name(change.after->as_class.superclass),
                                 name(change.before->as_class.superclass)));
  } else if (change.inherited_growth != 0) {
    causes.push_back(fmt::format("{}{} {}: it inherits {} {}",
                                 change.is_only_inherited() ? "only because " : "", change.inherited_from,
                                 change.inherited_growth > 0 ? "grew" : "shrank",
                                 bytes(static_cast<std::uint64_t>(std::abs(change.inherited_growth))),
                                 change.inherited_growth > 0 ? "more" : "less"));
  }
  const bool resized = change.kind == ChangeKind::grew || change.kind == ChangeKind::grew_free ||
                       change.kind == ChangeKind::shrank || change.kind == ChangeKind::shrank_free;
  if (resized && causes.empty() && change.fields.empty()) {
    causes.emplace_back(change.after->is_class()
                            ? "its ivars are the same, and the compiler placed them differently"
                            : "its fields are the same, and its packing or alignment is not");
  }
  if (const auto newest = diff::sizes_on_newest_system(change, diff))
    causes.push_back(on_newest_system(change, *newest, *diff.after));
  if (resized && change.after->certainty() == Certainty::assumed)
    causes.push_back("assumed: " + change.after->all_doubts().front().reason);
  return causes;
}

std::string causes_of(const Change& change, const diff::Diff& diff, std::size_t most_fields) {
  std::vector<diff::FieldChange> changes = change.fields;
  // Where some must be left out, those that explain the change stay.
  const auto action =
      change.growth < 0 ? diff::FieldChange::Action::removed : diff::FieldChange::Action::added;
  std::ranges::stable_partition(changes,
                                [action](const diff::FieldChange& field) { return field.action == action; });
  std::vector<std::string> fields;
  fields.reserve(changes.size());
  for (const diff::FieldChange& field : changes) fields.push_back(describe(field));
  std::vector<std::string> causes = other_causes_of(change, diff);
  if (!fields.empty()) causes.insert(causes.begin(), series_of(std::move(fields), most_fields));
  return fmt::to_string(fmt::join(causes, "; "));
}

std::string verdict_of(const Change& change) {
  if (change.exceeded_live_budget) {
    return fmt::format("{} live, over its budget of {}",
                       rounded_bytes(static_cast<std::uint64_t>(change.live_bytes)),
                       rounded_bytes(*change.exceeded_live_budget));
  }
  switch (change.verdict) {
    case Verdict::tolerated: return "within the tolerance";
    case Verdict::within_budget: return fmt::format("within its budget of {}", *change.budget);
    case Verdict::over_budget: return fmt::format("over its budget of {}", *change.budget);
    case Verdict::unknown:
      return change.budget ? fmt::format("its budget of {} cannot be checked", *change.budget) : "";
    default: return "";
  }
}

Conclusion conclusion_of(const diff::Diff& diff) {
  std::vector<std::string> parts;
  const auto add = [&](Verdict verdict, std::string_view one, std::string_view many) {
    const auto count =
        static_cast<std::uint64_t>(std::ranges::count(diff.changes, verdict, &Change::verdict));
    if (count != 0) parts.push_back(count_of(count, one, many));
  };
  add(Verdict::grew, "type grew", "types grew");
  add(Verdict::over_budget, "type is over its budget", "types are over their budgets");
  add(Verdict::unknown, "type cannot be checked", "types cannot be checked");
  if (diff.failures() != 0) return {Conclusion::Result::failed, series_of(std::move(parts))};
  if (!diff.problems().empty()) {
    parts.insert(parts.begin(), "some inputs could not be read");
    return {Conclusion::Result::incomplete, series_of(std::move(parts))};
  }
  if (!parts.empty()) {
    const bool never = diff.fail_on == FailOn::never;
    return {Conclusion::Result::passed,
            fmt::format("{}; {}", series_of(std::move(parts)),
                        never ? "nothing fails this check" : "only a budget fails this check")};
  }
  const bool grew = std::ranges::count(diff.changes, ChangeKind::grew, &Change::kind) != 0;
  if (grew) return {Conclusion::Result::passed, "all growth is within its budget or the tolerance"};
  const auto is_unknown = [](const Change& change) {
    return change.type().certainty() == Certainty::unknown;
  };
  const bool all_known = diff.unknown == 0 && std::ranges::none_of(diff.changes, is_unknown);
  return {Conclusion::Result::passed,
          all_known ? "no type takes more memory" : "no type of known size takes more memory"};
}

std::vector<std::string> describe(const diff::Diff& diff) {
  std::array<std::size_t, diff::change_kind_names.size()> counts{};
  for (const Change& change : diff.changes) ++counts.at(static_cast<std::size_t>(change.kind));
  std::vector<std::string> parts;
  for (std::size_t index = 0; index < counts.size(); ++index) {
    const auto kind = static_cast<ChangeKind>(index);
    if (counts.at(index) != 0 && kind != ChangeKind::unchanged)
      parts.push_back(fmt::format("{} {}", counts.at(index), llvm::StringRef(title_of(kind)).lower()));
  }
  parts.push_back(
      fmt::format("{} unchanged", diff.unchanged + counts[static_cast<std::size_t>(ChangeKind::unchanged)]));
  if (diff.unknown != 0) parts.push_back(fmt::format("{} of unknown size in both", diff.unknown));
  if (diff.ignored != 0) parts.push_back(fmt::format("{} ignored", diff.ignored));
  std::vector<std::string> lines{fmt::format("{}, {}: {}.", diff.after->target.description(),
                                             name_of(diff.after->allocator), fmt::join(parts, ", "))};
  if (diff.counted)
    lines.push_back(fmt::format("Over the live instances, that is {:+} bytes.", diff.live_growth()));
  return lines;
}

}  // namespace ivarfit::report
