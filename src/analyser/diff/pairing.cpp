#include "diff/pairing.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <tuple>

#include "diff/renames.h"

namespace ivarfit::diff {
namespace {

/// How many trailing path components agree. Two checkouts differ only in their first folders.
std::size_t shared_suffix(llvm::StringRef one, llvm::StringRef other) {
  namespace path = llvm::sys::path;
  const auto differing =
      std::mismatch(path::rbegin(one), path::rend(one), path::rbegin(other), path::rend(other));
  return static_cast<std::size_t>(std::distance(path::rbegin(one), differing.first));
}

/// Types of one name pair up by their files, and then by their sizes.
void pair_namesakes(std::vector<const Type*> before, std::vector<const Type*> after,
                    std::vector<TypePair>& pairs) {
  constexpr std::size_t most_compared = 1 << 16;
  using Likeness = std::tuple<std::size_t, std::size_t, bool>;
  std::vector<std::tuple<Likeness, std::size_t, std::size_t>> candidates;
  const bool in_order = before.size() * after.size() > most_compared;
  for (std::size_t old = 0; old < before.size(); ++old) {
    const std::size_t end = in_order ? std::min(old + 1, after.size()) : after.size();
    for (std::size_t fresh = in_order ? old : 0; fresh < end; ++fresh) {
      const Type& one = *before[old];
      const Type& other = *after[fresh];
      candidates.emplace_back(Likeness{shared_suffix(one.location.file, other.location.file),
                                       shared_suffix(one.image, other.image),
                                       one.compiled.instance_size == other.compiled.instance_size},
                              old, fresh);
    }
  }
  std::ranges::stable_sort(candidates, std::greater(),
                           [](const auto& candidate) { return get<0>(candidate); });
  for (const auto& [likeness, old, fresh] : candidates) {
    if (before[old] != nullptr && after[fresh] != nullptr)
      pairs.emplace_back(std::exchange(before[old], nullptr), std::exchange(after[fresh], nullptr));
  }
  for (const Type* type : before) {
    if (type != nullptr) pairs.emplace_back(type, nullptr);
  }
  for (const Type* type : after) {
    if (type != nullptr) pairs.emplace_back(nullptr, type);
  }
}

}  // namespace

std::vector<TypePair> pair_types(std::span<const Type* const> before, std::span<const Type* const> after) {
  using Namesakes = std::pair<std::vector<const Type*>, std::vector<const Type*>>;
  llvm::DenseMap<std::pair<llvm::StringRef, unsigned>, std::size_t> slots;
  std::vector<Namesakes> groups;
  const auto group_of = [&](const Type* type) -> Namesakes& {
    const auto [slot, is_new] = slots.try_emplace({type->name, type->is_class() ? 1 : 0}, groups.size());
    return is_new ? groups.emplace_back() : groups[slot->second];
  };
  for (const Type* type : before) group_of(type).first.push_back(type);
  for (const Type* type : after) group_of(type).second.push_back(type);
  std::vector<TypePair> pairs;
  for (auto& [old, fresh] : groups) pair_namesakes(std::move(old), std::move(fresh), pairs);
  pair_renamed(pairs);
  return pairs;
}

}  // namespace ivarfit::diff
