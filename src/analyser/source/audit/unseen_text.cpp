#include "source/audit/unseen_text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <set>

#include "project/source_files.h"
#include "source/audit/class_audit.h"
#include "source/sdk/sdk_headers.h"
#include "source/text/words.h"

namespace ivarfit::source {
namespace {

bool sounds_private(llvm::StringRef stem) {
  return any_word_of("priv internal protected subclass extension impl spi",
                     [stem](llvm::StringRef word) { return stem.contains_insensitive(word); });
}

bool is_named_after(llvm::StringRef header, const ClassDeclarations& facts) {
  const llvm::StringRef stem = llvm::sys::path::stem(header);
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
  if (include.is_made_from_swift()) return false;
  if (is_named_after(include.name, facts)) return true;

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

}  // namespace

UnseenText::UnseenText(const Trace& trace, const Unit& unit) : trace_(trace), unit_(unit) {
  if (unit.path == snippet_path) pasted_ = outline_of(unit.main_text).interfaces;
  for (const Branch& branch : trace.branches) {
    add_parts(branch.outline, {&branch});
    if (!branch.flags.empty() && !branch.outline.includes.empty()) add_includes(branch);
  }
  for (const MacroUse& use : trace.macro_uses) add_macro(use);
}

void UnseenText::add_parts(const Outline& outline, Part part) {
  for (const std::string_view name : outline.interfaces) parts_.emplace(name, part);
  for (const std::string_view name : outline.extensions) parts_.emplace(name, part);
  part.is_implementation = true;
  for (const std::string_view name : outline.implementations) parts_.emplace(name, part);
}

void UnseenText::add_includes(const Branch& skipped) {
  const std::string file = real_path(skipped.where.file.str());
  for (const Include& include : skipped.outline.includes) {
    // `#if __has_include(<Kit/View.h>) ... #else #import "View.h"` names one header twice.
    const auto was_read = [&](const std::string& read) {
      return llvm::sys::path::filename(read) == llvm::sys::path::filename(include.name);
    };
    if (!unit_.locate(include, file) && std::ranges::none_of(trace_.files, was_read))
      missing_.emplace(include.name, &skipped);
  }
  for (const std::string& header : unit_.reach(skipped.outline.includes, file, trace_.files)) {
    if (const SourceText* text = unit_.project->header_text(header))
      add_parts(text->outline, {.branch = &skipped, .is_included = true});
  }
}

/// Given a class's name, and at the top level, it may declare an extension.
void UnseenText::add_macro(const MacroUse& use) {
  const std::size_t position = use.tokens.begin;
  const bool at_top_level = is_one_of(trace_.text_at(position - 1), {";", "}", "end"});
  const bool annotates_interface =
      trace_.text_at(position + 1) == "interface" && trace_.text_at(position + 3) == ":";
  if (!at_top_level || annotates_interface || (!use.guessed && !trace_.declaring_macros.contains(use.name)))
    return;
  for (const std::string_view name : outline_of(use.invocation).names) macros_.emplace(name, &use);
}

void UnseenText::check(const ClassDeclarations& facts, Findings& findings) const {
  for (const MissingHeader& missing : trace_.missing_headers) {
    if (missing.position <= facts.implementation && may_extend(missing.include, facts, trace_, unit_) &&
        !llvm::is_contained(pasted_, std::string_view(llvm::sys::path::stem(missing.include.name))))
      Audit::report_missing(missing, "hold an extension of the class", findings);
  }
  const auto comes_before = [&facts](const Branch* branch) {
    return branch->tokens.begin <= facts.implementation;
  };
  std::set<const Branch*> branches;
  const auto add_parts_of = [&](std::string_view name) {
    for (const auto& [key, part] : llvm::make_range(parts_.equal_range(name))) {
      if ((!part.is_implementation || name == facts.name) && (!part.is_included || comes_before(part.branch)))
        branches.insert(part.branch);
    }
  };
  add_parts_of(facts.name);
  std::ranges::for_each(facts.ancestors, add_parts_of);
  for (const auto& [name, branch] : missing_) {
    if (comes_before(branch) && is_named_after(name, facts)) branches.insert(branch);
  }
  for (const Branch* branch : branches) Audit::report_branch(*branch, findings);
  for (const auto& [key, use] : llvm::make_range(macros_.equal_range(facts.name))) {
    if (use->tokens.begin <= facts.implementation) Audit(trace_, unit_).report_macro(*use, findings);
  }
}

}  // namespace ivarfit::source
