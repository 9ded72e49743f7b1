#include "swift/layout/layout.h"

#include <llvm/ADT/STLExtras.h>

namespace ivarfit::swift {
namespace {

/// Without a bound, a deep type would carry the doubts of all that it holds.
constexpr std::size_t most_causes_kept = 8;

}  // namespace

bool Layout::is_sized() const {
  return depends_on.empty() &&
         llvm::none_of(doubts, [](const Doubt* doubt) { return doubt->level == Certainty::unknown; });
}

void Layout::add_doubt(const Doubt* doubt) {
  if (llvm::any_of(doubts, [&](const Doubt* kept) { return *kept == *doubt; })) return;
  if (doubts.size() < most_causes_kept) {
    doubts.push_back(doubt);
    return;
  }
  auto* const mildest = std::ranges::min_element(doubts, {}, &Doubt::level);
  if ((*mildest)->level < doubt->level) *mildest = doubt;
}

void Layout::inherit(const Layout& part) {
  may_have_more_spare |= part.may_have_more_spare;
  loadable &= part.loadable;
  movable &= part.movable;
  fixed &= part.fixed;
  if (!part.fixed_within.empty()) {
    fixed &= fixed_within.empty() || fixed_within == part.fixed_within;
    fixed_within = part.fixed_within;
  }
  for (const TypeRef parameter : part.depends_on) {
    if (depends_on.size() < most_causes_kept && !llvm::is_contained(depends_on, parameter))
      depends_on.push_back(parameter);
  }
  for (const Doubt* doubt : part.doubts) add_doubt(doubt);
  nesting = std::max(nesting, part.nesting);
}

}  // namespace ivarfit::swift
