#include "diff/renames.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>

#include <algorithm>
#include <map>
#include <optional>

namespace ivarfit::diff {
namespace {

/// What a type is recognised by: the names of its members, and its own without the module or outer types.
std::vector<std::string> marks_of(const Type& type) {
  const llvm::StringRef name = type.name;
  std::vector<std::string> marks{"type " + name.substr(name.rfind('.') + 1).str()};
  for (const EnumCase& choice : type.as_value.cases) marks.push_back("case " + choice.name.str());
  if (type.kind == Kind::swift_enum) return marks;
  for (const Field& field : type.fields) {
    if (!field.name.empty()) marks.push_back(llvm::StringRef(field.name).ltrim('_').str());
  }
  return marks;
}

/// From 0 to 1. One shared member says little, so it counts only beside the same name.
double likeness_of(std::size_t shared, std::size_t one, std::size_t other, bool same_name) {
  const std::size_t shared_members = shared - (same_name ? 1 : 0);
  const std::size_t members = std::max(one, other) - 1;
  const double overlap =
      members == 0 ? 1 : static_cast<double>(shared_members) / static_cast<double>(members);
  if (same_name) return overlap >= 0.5 ? 1 + overlap : 0;
  return shared_members >= 2 && overlap >= 0.6 ? overlap : 0;
}

struct Unpaired {
  /// Its place among the pairs.
  std::size_t pair = 0;
  const Type* type = nullptr;
  std::vector<std::string> marks;
};

/// For each of `own`, the index of the one of `others` that is most like it, if one stands out.
std::vector<std::optional<std::size_t>> best_matches(const std::vector<Unpaired>& own,
                                                     const std::vector<Unpaired>& others) {
  // A mark that very many have tells nothing, and following it would take quadratic time.
  constexpr std::size_t most_bearers = 64;
  llvm::StringMap<std::vector<std::size_t>> bearers;
  for (std::size_t index = 0; index < others.size(); ++index) {
    for (const std::string& mark : others[index].marks) bearers[mark].push_back(index);
  }
  std::vector<std::optional<std::size_t>> matches;
  for (const Unpaired& one : own) {
    std::map<std::size_t, std::size_t> shared;
    for (const std::string& mark : one.marks) {
      if (bearers[mark].size() > most_bearers) continue;
      for (const std::size_t index : bearers[mark]) ++shared[index];
    }
    double best = 0;
    std::optional<std::size_t>& match = matches.emplace_back();
    for (const auto& [index, count] : shared) {
      const Unpaired& other = others[index];
      if (other.type->is_class() != one.type->is_class()) continue;
      const double likeness =
          likeness_of(count, one.marks.size(), other.marks.size(), one.marks[0] == other.marks[0]);
      if (likeness >= best) match = likeness > best ? std::optional(index) : std::nullopt;
      best = std::max(best, likeness);
    }
  }
  return matches;
}

}  // namespace

void pair_renamed(std::vector<TypePair>& pairs) {
  std::vector<Unpaired> removed;
  std::vector<Unpaired> added;
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    const auto [old, fresh] = pairs[index];
    if (fresh == nullptr) removed.push_back({index, old, marks_of(*old)});
    if (old == nullptr) added.push_back({index, fresh, marks_of(*fresh)});
  }
  const auto forwards = best_matches(removed, added);
  const auto backwards = best_matches(added, removed);
  for (std::size_t index = 0; index < removed.size(); ++index) {
    if (!forwards[index] || backwards[*forwards[index]] != index) continue;
    pairs[added[*forwards[index]].pair].first = std::exchange(pairs[removed[index].pair].first, nullptr);
  }
  std::erase(pairs, TypePair{});
}

}  // namespace ivarfit::diff
