#include <algorithm>
#include <map>

#include "diff/diff.h"
#include "support/ascending_run.h"

namespace ivarfit::diff {
namespace {

bool has_same_room(const Field& one, const Field& other) {
  if (one.unsized || other.unsized) return one.unsized == other.unsized && one.type == other.type;
  return one.width_in_bits() == other.width_in_bits() && one.alignment == other.alignment;
}

}  // namespace

std::vector<FieldChange> compare_fields(const Type& before, const Type& after) {
  const auto is_same = [](const Field& one, const Field& other) {
    return one.name == other.name && has_same_room(one, other);
  };
  if (std::ranges::equal(before.fields, after.fields, is_same)) return {};

  // Anonymous members have one name, and pair up in their order.
  std::multimap<std::string_view, const Field*> unmatched;
  for (const Field& field : before.fields) {
    if (!field.is_spacer()) unmatched.emplace(field.name, &field);
  }
  std::vector<const Field*> matches(after.fields.size());
  std::vector<std::size_t> old_places;
  for (std::size_t index = 0; index < matches.size(); ++index) {
    const Field& field = after.fields[index];
    const auto match = unmatched.lower_bound(field.name);
    if (field.is_spacer() || match == unmatched.end() || match->first != field.name) continue;
    matches[index] = unmatched.extract(match).mapped();
    old_places.push_back(static_cast<std::size_t>(matches[index] - before.fields.data()));
  }

  using enum FieldChange::Action;
  std::vector<FieldChange> changes;
  for (const auto& [name, field] : unmatched) changes.push_back({removed, field, nullptr});
  std::ranges::sort(changes, {}, &FieldChange::before);
  const std::vector<bool> stayed = longest_ascending_run(old_places);
  auto next_stayed = stayed.begin();
  for (std::size_t index = 0; index < matches.size(); ++index) {
    const Field& field = after.fields[index];
    if (field.is_spacer()) continue;
    const bool in_order = matches[index] != nullptr && *next_stayed++;
    if (matches[index] == nullptr) {
      changes.push_back({added, nullptr, &field});
    } else if (!has_same_room(*matches[index], field)) {
      changes.push_back({resized, matches[index], &field});
    } else if (!in_order) {
      changes.push_back({moved, matches[index], &field});
    }
  }
  return changes;
}

}  // namespace ivarfit::diff
