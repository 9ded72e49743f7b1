#include "model/model.h"

#include <algorithm>
#include <iterator>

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
  bases.merge(other.bases);
}

}  // namespace ivarfit
