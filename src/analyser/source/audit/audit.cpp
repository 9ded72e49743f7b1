#include "source/audit/audit.h"

#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <set>

#include "project/source_files.h"
#include "source/trace/remedies.h"
#include "source/trace/trace_index.h"

namespace ivarfit::source {
namespace {

bool share_a_flag(const Branch& one, const Branch& other) {
  return std::ranges::find_first_of(one.flags, other.flags) != one.flags.end();
}

bool is_strictly_inside(std::size_t position, TokenRange range) {
  return range.begin < position && position < range.end;
}

bool has_content(const Branch& branch) {
  return branch.taken ? branch.tokens.begin != branch.tokens.end : !split_first_line(branch.text).empty();
}

}  // namespace

void Findings::doubt(Certainty level, Code code, std::string reason, std::string remedy, Location where) {
  doubt({level, code, std::move(reason), std::move(remedy), where});
}

void Findings::doubt_at(Location where, Certainty level, Code code, std::string cause, std::string remedy) {
  doubt({level, code, fmt::format("{}: {}", place_text(where), cause), std::move(remedy), where,
         std::move(cause)});
}

void Findings::doubt(Doubt found) {
  if (std::ranges::count(doubts, found) == 0) doubts.push_back(std::move(found));
}

void Findings::note(Remark found) {
  if (std::ranges::count(notes, found) == 0) notes.push_back(std::move(found));
}

void Findings::take_doubts(const Findings& other) {
  for (const Doubt& found : other.doubts) doubt(found);
}

bool Findings::has_unknown() const {
  return std::ranges::count(doubts, Certainty::unknown, &Doubt::level) != 0;
}

std::string place_text(const Location& location) {
  return fmt::format("{}:{}", llvm::sys::path::filename(location.file).str(), location.line);
}

std::string Audit::remedy_for_name(std::string_view name) const {
  return remedy_for_undeclared(name, trace_, unit_);
}

std::span<const Fault> Audit::faults_in(TokenRange range) const {
  return {std::ranges::lower_bound(trace_.faults, range.begin, {}, &Fault::position),
          std::ranges::lower_bound(trace_.faults, std::max(range.begin, range.end), {}, &Fault::position)};
}

void Audit::check_faults(TokenRange range, Findings& findings) const {
  for (const Fault& fault : faults_in(range)) {
    if (fault.is_harmless()) continue;
    const bool about_a_name = fault.kind == Fault::Kind::unknown_name && trace_.is_name_at(fault.position);
    findings.doubt_at(
        fault.where, Certainty::unknown, codes::compile_error, fault.message,
        about_a_name ? remedy_for_name(spelling_of(trace_, with_scopes(trace_, fault.position))) : "");
    // The rest mostly follow from the first.
    return;
  }
}

void Audit::check_cause_of_loss(TokenRange range, Findings& findings) const {
  const std::span<const Fault> before = faults_in({0, range.begin});
  const auto last = std::find_if_not(before.rbegin(), before.rend(), std::mem_fn(&Fault::is_harmless));
  const bool has_own = !std::ranges::all_of(faults_in(range), &Fault::is_harmless);
  check_faults({has_own || last == before.rend() ? range.begin : last->position, range.end}, findings);
}

void Audit::report_branch(const Branch& branch, Findings& findings) {
  const std::string fact =
      fmt::format("its layout depends on `{}` at {}", branch.condition, place_text(branch.where));
  if (branch.flags.empty()) {
    findings.note({codes::platform_condition, fact, branch.where});
    return;
  }
  const std::vector<Flag> flags = gather_undefined(branch.flags);
  std::vector<std::string_view> causes;
  std::vector<std::string_view> remedies;
  for (const Flag& flag : flags) {
    causes.push_back(flag.cause);
    if (!flag.remedy.empty() && !llvm::is_contained(remedies, flag.remedy)) remedies.push_back(flag.remedy);
  }
  findings.doubt(Certainty::assumed, codes::build_setting,
                 fmt::format("{}, and {}", fact, fmt::join(causes, ", and ")),
                 fmt::to_string(fmt::join(remedies, "; and ")), branch.where);
}

void Audit::report_missing(const MissingHeader& missing, std::string_view effect, Findings& findings) {
  findings.doubt(Certainty::assumed, codes::missing_header,
                 fmt::format("{} was not found, and could {}", missing.include.name, effect),
                 remedy_for_header(missing.include));
}

void Audit::add_aliasing_branches(TokenRange range, std::set<const Branch*>& branches) const {
  if (trace_.index.skipped_by_alias.empty()) return;
  for (std::size_t position = range.begin; position < range.end; ++position) {
    for (const Branch* skipped : branches_for(trace_.index.skipped_by_alias, trace_.text_at(position))) {
      if (skipped->tokens.begin <= range.begin && trace_.text_at(position + 1) != "*")
        branches.insert(skipped);
    }
  }
}

bool Audit::has_alternative(const Branch& taken, std::string_view name) const {
  return trace_.index.groups_that_include.contains(taken.group) ||
         std::ranges::any_of(branches_for(trace_.index.skipped_by_name, name),
                             [&](const Branch* other) { return share_a_flag(taken, *other); });
}

void Audit::check_header_choice(std::string_view file, Findings& findings) const {
  const auto choice = unit_.ambiguous_headers.find(file);
  if (choice == unit_.ambiguous_headers.end()) return;
  findings.doubt(
      Certainty::assumed, codes::ambiguous_header,
      fmt::format("{} was used, and {} fits as well", display_path(file), display_path(choice->second)),
      llvm::is_contained(unit_.build.forced_includes, file)
          ? "pass --include with the prefix header that your build uses"
          : fmt::format("pass -I with the folder of the {} that your build uses",
                        llvm::sys::path::filename(file).str()));
}

void Audit::report_macro(const MacroUse& use, Findings& findings) const {
  if (use.guessed) {
    findings.doubt_at(use.where, Certainty::assumed, codes::undefined_macro,
                      fmt::format("the macro {} is not defined, and was taken to add nothing", use.name),
                      remedy_for_name(use.name));
  }
  check_header_choice(use.defined_in, findings);
  for (const std::size_t index : use.branches) {
    const Branch& branch = trace_.branches[index];
    const bool is_default = use.is_setting && std::ranges::count(branch.flags, use.name, &Flag::name) != 0;
    const bool other_header = trace_.index.groups_that_include.contains(branch.group);
    if (!branch.taken || is_default || other_header) report_branch(branch, findings);
  }
}

void Audit::check_context(TokenRange range, Findings& findings) const {
  for (const MacroUse& use : macro_uses_near(trace_, range)) {
    if (range.contains(use.tokens.begin) || range.overlaps(use.tokens)) report_macro(use, findings);
  }
  std::set<const Branch*> branches;
  for (const Branch* branch : branches_near(trace_, range)) {
    const bool inside =
        is_strictly_inside(branch->tokens.begin, range) || is_strictly_inside(branch->tokens.end, range);
    if (inside && has_content(*branch)) branches.insert(branch);
  }
  add_aliasing_branches(range, branches);
  for (const Branch* branch : branches) report_branch(*branch, findings);
  for (const MissingHeader& missing : trace_.missing_headers) {
    if (is_strictly_inside(missing.position, range)) report_missing(missing, "add members", findings);
  }
}

void Audit::check_declarators(TokenRange statement, bool skip_initializers, Findings& findings) const {
  std::size_t begin = statement.begin;
  bool in_initializer = false;
  for (std::size_t position = begin; position < statement.end;) {
    const std::string_view text = trace_.text_at(position);
    const std::size_t next =
        text == "(" || text == "[" || text == "{" ? after_brackets(trace_, position) : position + 1;
    if (in_initializer) {
      in_initializer = text != ",";
      begin = next;
    } else if (text == "{" || (text == "=" && skip_initializers)) {
      check({begin, position}, findings);
      in_initializer = text == "=";
      // From the closing brace, so that a conditional just after it is inside the range.
      begin = next - 1;
    }
    position = next;
  }
  if (!in_initializer) check({begin, statement.end}, findings);
}

void Audit::check_enclosing(TokenRange part, std::size_t anchor, TokenRange whole, Findings& findings) const {
  const auto also_guards_anchor = [&](const Branch& branch) {
    return std::ranges::any_of(branches_near(trace_, {anchor, anchor}), [&](const Branch* other) {
      return other->tokens.contains(anchor) && other->condition == branch.condition;
    });
  };
  for (const Branch* branch : branches_near(trace_, part)) {
    const bool around_whole = branch->tokens.contains(whole.begin) && branch->tokens.contains(whole.end - 1);
    if (branch->tokens.overlaps(part) && !around_whole && !also_guards_anchor(*branch))
      report_branch(*branch, findings);
  }
}

void Audit::check_gaps(TokenRange range, const std::vector<TokenRange>& members,
                       const std::function<bool(const Branch&)>& matters,
                       const std::function<bool(const MacroUse&)>& macro_matters, Findings& findings) const {
  const auto in_gap = [&](std::size_t position) {
    if (!is_strictly_inside(position, range)) return false;
    const auto next = std::ranges::upper_bound(members, position, {}, &TokenRange::end);
    return next == members.end() || next->begin >= position;
  };
  for (const MacroUse& use : macro_uses_near(trace_, range)) {
    if (in_gap(use.tokens.begin) && (use.guessed || macro_matters(use))) report_macro(use, findings);
  }
  for (const Branch* branch : branches_near(trace_, range)) {
    if (!branch->taken && in_gap(branch->tokens.begin) && has_content(*branch) && matters(*branch))
      report_branch(*branch, findings);
  }
  for (const MissingHeader& missing : trace_.missing_headers) {
    if (in_gap(missing.position)) report_missing(missing, "add members", findings);
  }
}

void Audit::check_alternatives(std::string_view name, std::size_t position, std::string_view file,
                               Findings& findings) const {
  check_header_choice(file, findings);
  for (const Branch* branch : branches_near(trace_, {position, position})) {
    if (branch->tokens.contains(position) && !branch->flags.empty() && has_alternative(*branch, name))
      report_branch(*branch, findings);
  }
}

}  // namespace ivarfit::source
