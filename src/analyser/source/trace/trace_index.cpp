#include "source/trace/trace_index.h"

#include <algorithm>

namespace ivarfit::source {

void index_trace(Trace& trace) {
  TraceIndex& index = trace.index;
  for (const Branch& branch : trace.branches) {
    if (!branch.outline.includes.empty()) index.groups_that_include.insert(branch.group);
    if (branch.flags.empty()) continue;
    for (const std::string_view name : branch.outline.names) index.skipped_by_name[name].push_back(&branch);
    for (const std::string_view name : branch.outline.aliases)
      index.skipped_by_alias[name].push_back(&branch);
    if (branch.text.find("pack") == std::string_view::npos) continue;
    const Outline outline = outline_of(branch.text);
    if (outline.mentions("pragma") && outline.mentions("pack")) index.packing_branches.push_back(&branch);
  }
  std::size_t reach = 0;
  for (const MacroUse& use : trace.macro_uses) {
    reach = std::max(reach, use.tokens.end);
    index.reach_of_macro_uses.push_back(reach);
    if (use.tokens.begin == use.tokens.end && sounds_like_packing(use.name))
      index.packing_macros.push_back(&use);
  }
}

std::vector<const Branch*> branches_near(const Trace& trace, TokenRange range) {
  const auto start_of = [](const Branch& branch) { return branch.tokens.begin; };
  const auto first = std::ranges::lower_bound(trace.branches, range.begin, {}, start_of);
  // A branch that starts earlier and is still open holds the last one that starts earlier.
  std::vector<const Branch*> near;
  for (const Branch* outer = first == trace.branches.begin() ? nullptr : &first[-1]; outer != nullptr;
       outer = outer->parent ? &trace.branches[*outer->parent] : nullptr)
    near.push_back(outer);
  std::ranges::reverse(near);
  for (auto branch = first; branch != trace.branches.end() && branch->tokens.begin <= range.end; ++branch)
    near.push_back(&*branch);
  return near;
}

std::span<const MacroUse> macro_uses_near(const Trace& trace, TokenRange range) {
  const std::vector<std::size_t>& reach = trace.index.reach_of_macro_uses;
  const auto first =
      trace.macro_uses.begin() + (std::ranges::lower_bound(reach, range.begin) - reach.begin());
  return {first, std::ranges::lower_bound(first, trace.macro_uses.end(), range.end, {},
                                          [](const MacroUse& use) { return use.tokens.begin; })};
}

std::span<const Branch* const> branches_for(const BranchesByName& list, std::string_view name) {
  const auto found = list.find(name);
  return found == list.end() ? std::span<const Branch* const>() : found->second;
}

}  // namespace ivarfit::source
