#include <algorithm>
#include <map>

#include "advice/diff.h"

namespace ivarfit::advice {
namespace {

std::uint64_t width_in_bits(const Field& field) { return field.bits ? field.bits->width : field.size * 8; }

bool has_same_room(const Field& one, const Field& other) {
  return width_in_bits(one) == width_in_bits(other) && one.alignment == other.alignment &&
         one.unsized == other.unsized;
}

/// Marks a longest run of `matches` that is still in its old order; the others have moved.
std::vector<bool> still_in_order(const std::vector<const Field*>& matches) {
  std::vector<std::size_t> tails;
  std::vector<std::size_t> previous(matches.size(), SIZE_MAX);
  for (std::size_t index = 0; index < matches.size(); ++index) {
    if (matches[index] == nullptr) continue;
    const auto tail =
        std::ranges::lower_bound(tails, matches[index], {}, [&](std::size_t at) { return matches[at]; });
    if (tail != tails.begin()) previous[index] = *(tail - 1);
    (tail == tails.end() ? tails.emplace_back() : *tail) = index;
  }
  std::vector<bool> in_order(matches.size());
  for (std::size_t index = tails.empty() ? SIZE_MAX : tails.back(); index != SIZE_MAX;
       index = previous[index])
    in_order[index] = true;
  return in_order;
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
  for (std::size_t index = 0; index < matches.size(); ++index) {
    const Field& field = after.fields[index];
    const auto match = unmatched.lower_bound(field.name);
    if (field.is_spacer() || match == unmatched.end() || match->first != field.name) continue;
    matches[index] = unmatched.extract(match).mapped();
  }

  using enum FieldChange::Action;
  std::vector<FieldChange> changes;
  for (const auto& [name, field] : unmatched) changes.push_back({removed, field, nullptr});
  std::ranges::sort(changes, {}, &FieldChange::before);
  const std::vector<bool> in_order = still_in_order(matches);
  for (std::size_t index = 0; index < matches.size(); ++index) {
    const Field& field = after.fields[index];
    if (field.is_spacer()) continue;
    if (matches[index] == nullptr) {
      changes.push_back({added, nullptr, &field});
    } else if (!has_same_room(*matches[index], field)) {
      changes.push_back({resized, matches[index], &field});
    } else if (!in_order[index]) {
      changes.push_back({moved, matches[index], &field});
    }
  }
  return changes;
}

}  // namespace ivarfit::advice
