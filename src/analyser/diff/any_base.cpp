#include "diff/any_base.h"

#include <ranges>
#include <vector>

#include "layout/placement.h"
#include "sizing/instance_size.h"
#include "sizing/slide.h"

namespace ivarfit::diff {
namespace {

/// Larger than the compiler took any base to be, so that every class slides.
constexpr std::uint64_t large_base = 1 << 24;
/// Only the base's remainder by an ivar's alignment matters, and an instance is aligned to no more than this.
constexpr std::uint64_t base_remainders = 16;

/// From the class down to the one that sits on the unknown base.
std::vector<const Type*> chain_over_base(const Type& type, const Report& report) {
  std::vector<const Type*> chain{&type};
  while (chain.back()->as_class.superclass != type.resolved.unknown_base &&
         report.superclass_of(*chain.back()) != nullptr)
    chain.push_back(report.superclass_of(*chain.back()));
  return chain;
}

std::uint64_t instance_size_over(std::uint64_t size, const std::vector<const Type*>& chain, Target target) {
  for (const Type* link : std::views::reverse(chain)) {
    size = link->compiled.instance_size +
           sizing::ivar_slide(link->compiled.instance_start, size, largest_slide_alignment(link->fields));
  }
  return sizing::instance_size(size, target.word_size());
}

}  // namespace

bool is_same_size_under_any_base(const Type& old, const Report& before, const Type& fresh,
                                 const Report& after) {
  const std::vector<const Type*> old_chain = chain_over_base(old, before);
  const std::vector<const Type*> new_chain = chain_over_base(fresh, after);
  for (std::uint64_t base = large_base; base < large_base + base_remainders; ++base) {
    if (instance_size_over(base, old_chain, before.target) !=
        instance_size_over(base, new_chain, after.target))
      return false;
  }
  return true;
}

}  // namespace ivarfit::diff
