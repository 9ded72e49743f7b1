#include "project/policy.h"

#include <llvm/Support/Error.h>

#include <algorithm>

#include "support/error.h"

namespace ivarfit {

NamePattern::NamePattern(Atom text)
    : text_(text), glob_(llvm::expectedToStdOptional(llvm::GlobPattern::create(text, 64))) {}

bool NamePattern::matches_name(std::string_view name) const {
  return !name.empty() && (name == text_ || (glob_ && glob_->match(name)));
}

bool Tolerance::allows(std::uint64_t before, std::uint64_t after) const {
  return after <= before || after - before <= bytes ||
         static_cast<double>(after - before) * 100 <= percent * static_cast<double>(before);
}

bool Policy::ignores(const Type& type) const {
  return std::ranges::any_of(ignored, [&type](const NamePattern& pattern) { return pattern.matches(type); });
}

FailOn parse_fail_on(std::string_view name) {
  const auto* found = std::ranges::find(fail_on_names, llvm::StringRef(name).lower());
  if (found == fail_on_names.end())
    throw Error("cannot fail on '{}'; choose from growth, budget, never", name);
  return static_cast<FailOn>(found - fail_on_names.begin());
}

const Budget* find_budget(const std::vector<Budget>& budgets, const Type& type) {
  for (const auto test : {&NamePattern::names, &NamePattern::matches}) {
    for (const Budget& budget : budgets) {
      if ((budget.pattern.*test)(type)) return &budget;
    }
  }
  return nullptr;
}

}  // namespace ivarfit
