#include <algorithm>
#include <map>

#include "diff/diff.h"
#include "support/ascending_run.h"

namespace ivarfit::diff {
namespace {

/// How two types' fields are told apart. Source and DWARF name C++'s hidden fields differently, and DWARF
/// only lets alignments, the sizes of bases and the places of virtual bases be inferred.
class FieldLikeness {
 public:
  FieldLikeness(const Type& one, const Type& other)
      : mixed_((one.provenance == Provenance::dwarf) != (other.provenance == Provenance::dwarf)) {}

  [[nodiscard]] bool ignores(const Field& field) const {
    return field.is_spacer() ||
           (mixed_ && (field.origin == Origin::virtual_base || field.origin == Origin::vtable_pointer));
  }

  [[nodiscard]] std::string_view key_of(const Field& field) const {
    if (field.origin == Origin::vtable_pointer) return "(vtable)";
    if (!mixed_ || field.origin != Origin::base) return field.name;
    const std::string_view name = field.name.substr(0, field.name.find('<'));
    return name.substr(name.rfind(':') + 1);
  }

  [[nodiscard]] bool has_same_room(const Field& one, const Field& other) const {
    if (mixed_ && one.origin == Origin::base) return true;
    if (one.unsized || other.unsized) return one.unsized == other.unsized && one.type == other.type;
    return one.width_in_bits() == other.width_in_bits() && (mixed_ || one.alignment == other.alignment);
  }

 private:
  bool mixed_;
};

}  // namespace

std::vector<FieldChange> compare_fields(const Type& before, const Type& after) {
  const FieldLikeness likeness(before, after);
  const auto is_same = [&likeness](const Field& one, const Field& other) {
    return one.name == other.name && likeness.has_same_room(one, other);
  };
  if (std::ranges::equal(before.fields, after.fields, is_same)) return {};

  // Anonymous members have one name, and pair up in their order.
  std::multimap<std::string_view, const Field*> unmatched;
  for (const Field& field : before.fields) {
    if (!likeness.ignores(field)) unmatched.emplace(likeness.key_of(field), &field);
  }
  std::vector<const Field*> matches(after.fields.size());
  std::vector<std::size_t> old_places;
  for (std::size_t index = 0; index < matches.size(); ++index) {
    const Field& field = after.fields[index];
    const auto match = unmatched.lower_bound(likeness.key_of(field));
    if (likeness.ignores(field) || match == unmatched.end() || match->first != likeness.key_of(field))
      continue;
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
    if (likeness.ignores(field)) continue;
    const bool in_order = matches[index] != nullptr && *next_stayed++;
    if (matches[index] == nullptr) {
      changes.push_back({added, nullptr, &field});
    } else if (!likeness.has_same_room(*matches[index], field)) {
      changes.push_back({resized, matches[index], &field});
    } else if (!in_order) {
      changes.push_back({moved, matches[index], &field});
    }
  }
  return changes;
}

}  // namespace ivarfit::diff
