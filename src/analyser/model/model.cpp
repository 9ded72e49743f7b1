#include "model/model.h"

#include <algorithm>
#include <iterator>

#include "sizing/alignment.h"

namespace ivarfit {
namespace {

template <typename Item>
void move_to_end(std::vector<Item>& from, std::vector<Item>& to) {
  if (to.empty()) {
    to.swap(from);
  } else {
    std::ranges::move(from, std::back_inserter(to));
  }
}

}  // namespace

Shape Shape::repeated(std::uint64_t count) const {
  const std::uint64_t all = std::min<std::uint64_t>(count, UINT32_MAX) * (is_array ? elements : 1);
  return {form, true, static_cast<std::uint32_t>(std::min<std::uint64_t>(all, UINT32_MAX))};
}

std::uint64_t Type::stride() const {
  return std::max<std::uint64_t>(sizing::align_up(compiled.instance_size, as_value.alignment),
                                 is_swift_value() ? 1 : 0);
}

Certainty Type::certainty() const {
  Certainty worst = Certainty::exact;
  for (const Doubt& doubt : doubts) worst = std::max(worst, doubt.level);
  for (const Doubt& doubt : resolved.doubts) worst = std::max(worst, doubt.level);
  return worst;
}

std::vector<Doubt> Type::all_doubts() const {
  std::vector<Doubt> all = doubts;
  all.insert(all.end(), resolved.doubts.begin(), resolved.doubts.end());
  return all;
}

void Type::add_doubt(Doubt doubt) {
  if (std::ranges::find(doubts, doubt) == doubts.end()) doubts.push_back(std::move(doubt));
}

void Report::absorb(Report&& other) {
  move_to_end(other.types, types);
  move_to_end(other.inactive, inactive);
  move_to_end(other.notes, notes);
  move_to_end(other.problems, problems);
  move_to_end(other.builds, builds);
  bases.merge(other.bases);
}

}  // namespace ivarfit
