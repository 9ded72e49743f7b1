#include "source/audit/unseen_text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "project/source_files.h"
#include "source/sdk/sdk_headers.h"
#include "source/text/words.h"

namespace ivarfit::source {
namespace {

bool sounds_private(llvm::StringRef stem) {
  return any_word_of("priv internal protected subclass extension impl spi",
                     [stem](llvm::StringRef word) { return stem.contains_insensitive(word); });
}

bool is_named_after(const Include& include, const ClassDeclarations& facts) {
  const llvm::StringRef stem = llvm::sys::path::stem(include.name);
  const auto names = [stem](std::string_view name) {
    const llvm::StringRef rest = stem.substr(name.size());
    return stem.starts_with_insensitive(name) &&
           (rest.empty() || !llvm::isAlnum(rest.front()) || sounds_private(rest));
  };
  return !stem.ends_with("-Swift") && (names(facts.name) || std::ranges::any_of(facts.ancestors, names));
}

/// A class's extensions are in its own library. A header is another library's if its folder or its prefix
/// says so.
bool may_extend(const Include& include, const ClassDeclarations& facts, const Trace& trace,
                const Unit& unit) {
  const llvm::StringRef stem = llvm::sys::path::stem(include.name);
  if (stem.ends_with("-Swift") || stem.ends_with("_Swift") || stem.ends_with("-swift")) return false;
  if (is_named_after(include, facts)) return true;

  const std::string_view theirs = prefix_of(stem);
  const std::string_view ours = prefix_of(facts.name);
  const bool same_prefix = theirs.size() >= 2 && ours.size() >= 2 && theirs.substr(0, 2) == ours.substr(0, 2);

  const auto [library, rest] = llvm::StringRef(include.name).split('/');
  if (!include.quoted && rest.empty()) return same_prefix && sounds_private(stem);
  const bool may_be_own = include.quoted ||
                          llvm::StringRef(unit.path).contains(("/" + library + "/").str()) ||
                          (sounds_private(stem) && trace.found_libraries.contains(library.str()));
  return may_be_own && (same_prefix || theirs.empty());
}

/// A snippet is often a header and its source, pasted one after the other.
bool was_pasted(const Include& include, const Unit& unit) {
  return unit.path == snippet_path &&
         std::ranges::count(outline_of(unit.main_text).interfaces,
                            std::string_view(llvm::sys::path::stem(include.name))) != 0;
}

bool declares_part_of(const Outline& outline, const ClassDeclarations& facts) {
  const auto has = [&outline](std::string_view name) {
    return std::ranges::count(outline.extensions, name) + std::ranges::count(outline.interfaces, name) != 0;
  };
  return has(facts.name) || std::ranges::any_of(facts.ancestors, has) ||
         std::ranges::count(outline.implementations, facts.name) != 0;
}

bool includes_part_of(const Branch& skipped, const ClassDeclarations& facts, const Trace& trace,
                      const Unit& unit) {
  for (const Include& include : skipped.outline.includes) {
    // `#if __has_include(<Kit/View.h>) ... #else #import "View.h"` names one header twice.
    const auto was_read = [&](const std::string& file) {
      return llvm::sys::path::filename(file) == llvm::sys::path::filename(include.name);
    };
    if (is_named_after(include, facts) && !unit.locate(include, skipped.where.file) &&
        std::ranges::none_of(trace.files, was_read))
      return true;
  }
  return std::ranges::any_of(unit.reach(skipped.outline.includes, real_path(skipped.where.file.str())),
                             [&](const std::string& header) {
                               const SourceText* text = unit.project->header_text(header);
                               return text != nullptr && !trace.files.contains(header) &&
                                      declares_part_of(text->outline, facts);
                             });
}

}  // namespace

void check_unseen_text(const ClassDeclarations& facts, const Trace& trace, const Unit& unit,
                       Findings& findings) {
  for (const MissingHeader& missing : trace.missing_headers) {
    if (missing.position <= facts.implementation && may_extend(missing.include, facts, trace, unit) &&
        !was_pasted(missing.include, unit))
      Audit::report_missing(missing, "hold an extension of the class", findings);
  }
  for (const Branch& branch : trace.branches) {
    if (branch.taken) continue;
    const bool may_include = !branch.flags.empty() && branch.tokens.begin <= facts.implementation;
    if (declares_part_of(branch.outline, facts) ||
        (may_include && includes_part_of(branch, facts, trace, unit)))
      Audit::report_branch(branch, findings);
  }
  for (const MacroUse& use : trace.macro_uses) {
    if ((!use.guessed && !trace.declaring_macros.contains(use.name)) ||
        use.tokens.begin > facts.implementation)
      continue;
    // Given the class's name, and at the top level, it may declare an extension.
    const std::string_view before = trace.text_at(use.tokens.begin - 1);
    const bool at_top_level = before == ";" || before == "}" || before == "end";
    const bool annotates_interface =
        trace.text_at(use.tokens.begin + 1) == "interface" && trace.text_at(use.tokens.begin + 3) == ":";
    if (at_top_level && !annotates_interface && outline_of(use.invocation).mentions(facts.name))
      Audit(trace, unit).report_macro(use, findings);
  }
}

}  // namespace ivarfit::source
