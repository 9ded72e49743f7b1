#include "source/trace/macro_table.h"

#include <clang/Lex/MacroInfo.h>
#include <clang/Lex/Preprocessor.h>
#include <fmt/core.h>

#include <algorithm>

#include "source/frontend/locator.h"
#include "source/sdk/sdk_headers.h"

namespace ivarfit::source {
namespace {

void copy_definition(const clang::MacroInfo& macro, const clang::Preprocessor& preprocessor,
                     MacroState& state) {
  state.defined = true;
  if (macro.isFunctionLike()) {
    std::vector<std::string>& parameters = state.parameters.emplace();
    for (const clang::IdentifierInfo* parameter : macro.params())
      parameters.emplace_back(parameter->getName());
  }
  for (const clang::Token& token : macro.tokens())
    state.body.push_back({preprocessor.getSpelling(token), token.getIdentifierInfo() != nullptr});
}

}  // namespace

MacroTable::MacroTable(clang::Preprocessor& preprocessor, Locator& locator, const Unit& unit,
                       const Trace& trace)
    : preprocessor_(preprocessor), locator_(locator), unit_(unit), trace_(trace) {
  for (const MacroSetting& macro : unit.build.macros) given_.insert(macro.name());
}

std::optional<Flag> MacroTable::doubt_of_undefined(std::string_view name) const {
  if (mentioned_.contains(name) || given_.contains(name) || is_platform_macro(name, unit_.target.platform) ||
      unit_.lacks(name))
    return std::nullopt;
  const BuildSettings& build = unit_.build;
  const bool is_vouched_for = std::ranges::any_of(
      build.undefined_prefixes, [name](const std::string& start) { return name.starts_with(start); });
  if (!is_vouched_for && (!build.lists_every_macro || llvm::is_contained(build.open_macros, name)))
    return undefined_macro_flag(name);
  if (build.sdk.empty() && may_be_sdk_macro(name))
    return macro_flag(name, fmt::format("Apple's SDK may define {}, so only its full name settles it", name));
  const auto may_define = [](const MissingHeader& missing) { return !missing.include.is_made_from_swift(); };
  const auto missing = std::ranges::find_if(trace_.missing_headers, may_define);
  if (is_vouched_for || missing == trace_.missing_headers.end()) return std::nullopt;
  return macro_flag(name, fmt::format("{}, which was not found, may define {}", missing->include.name, name));
}

MacroState MacroTable::state_of(std::string_view name) const {
  MacroState state;
  const clang::MacroInfo* macro = preprocessor_.getMacroInfo(preprocessor_.getIdentifierInfo(name));
  const Atom file = macro != nullptr ? locator_.file_of(macro->getDefinitionLoc()) : Atom();
  if (macro != nullptr) copy_definition(*macro, preprocessor_, state);
  if (!given_.contains(name)) {
    const Definer definer = macro == nullptr       ? Definer::nobody
                            : file.empty()         ? Definer::compiler
                            : file == prelude_path ? Definer::prelude
                                                   : Definer::header;
    state.toolchain = doubts_of_toolchain(name, definer, unit_, preprocessor_.getLangOpts());
  }
  if (file == guesses_path || unit_.ambiguous_headers.contains(file))
    state.flags.push_back(undefined_macro_flag(name));
  if (macro == nullptr && !state.toolchain.definition) {
    if (std::optional<Flag> flag = doubt_of_undefined(name)) state.flags.push_back(std::move(*flag));
  }
  if (const auto influences = trace_.influences.find(name); influences != trace_.influences.end()) {
    for (const std::size_t index : influences->second) {
      // From inside the branch that defined it, there is no other way that it could be.
      const Branch& branch = trace_.branches[index];
      if (!branch.is_open) merge_flags(state.flags, branch.flags);
    }
  }
  return state;
}

}  // namespace ivarfit::source
