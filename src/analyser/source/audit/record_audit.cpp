#include "source/audit/record_audit.h"

#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <map>

#include "source/frontend/locator.h"
#include "source/text/words.h"

namespace ivarfit::source {
namespace {

/// Fields, and what decides whether there is a vtable or whether a derived class may use the tail padding.
bool affects_layout(const clang::Decl& member) {
  if (llvm::isa<clang::FieldDecl>(member)) return true;
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&member);
  if (method == nullptr) return false;
  // With no return type, it may be an unknown macro that was taken for a function.
  const bool has_no_result = method->getInnerLocStart() == method->getLocation() ||
                             llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(method);
  return method->isVirtual() || (method->isInvalidDecl() && has_no_result);
}

/// A method with an error is not virtual in the AST.
bool says_virtual(const Trace& trace, TokenRange statement) {
  return std::ranges::count(trace.tokens_in(statement), "virtual", &Token::text) != 0;
}

/// A member that takes no room in this build: a macro may make it a field in another, and without its
/// constructor or destructor a class keeps its tail padding to itself.
void check_other_member(TokenRange statement, std::size_t open, std::string_view record, const Parse& parse,
                        Findings& findings) {
  const Audit audit(parse.trace, parse.unit);
  const std::string_view first = parse.trace.text_at(statement.begin);
  Findings own;
  if (!llvm::is_contained({"__attribute__", "[", "inline", "constexpr", "explicit"}, first))
    audit.check_context({statement.begin, statement.begin + 1}, own);
  if (first == "static")
    audit.check_enclosing({statement.begin, statement.begin + 1}, statement.end - 1, {}, own);
  if (first == "~" || first == "explicit" ||
      (first == record && parse.trace.text_at(statement.begin + 1) == "("))
    audit.check_enclosing(statement, open, {}, own);
  findings.take_doubts(own);
}

/// Such as pshpack1.h or pack_begin.h.
bool starts_packing(llvm::StringRef header) {
  const llvm::StringRef name = llvm::sys::path::filename(header);
  return name.contains_insensitive("pack") &&
         any_word_of("psh push begin start",
                     [name](llvm::StringRef word) { return name.contains_insensitive(word); });
}

/// An earlier `#pragma pack` that rests on a flag, or a guessed macro or missing header that may stand for
/// one.
void check_packing_before(std::size_t begin, std::string_view file, const Parse& parse, Findings& findings) {
  for (const Branch* branch : parse.trace.index.packing_branches) {
    if (branch->tokens.end <= begin &&
        (branch->where.file == file || starts_packing(std::string_view(branch->where.file))))
      Audit::report_branch(*branch, findings);
  }
  for (const MacroUse* use : parse.trace.index.packing_macros) {
    if (use->tokens.begin <= begin && use->where.file == file)
      Audit(parse.trace, parse.unit).report_macro(*use, findings);
  }
  for (const MissingHeader& missing : parse.trace.missing_headers) {
    if (missing.position <= begin && starts_packing(missing.include.name))
      Audit::report_missing(missing, "change the packing", findings);
  }
}

}  // namespace

void check_after_body(std::size_t close, const Parse& parse, Findings& findings) {
  const Trace& trace = parse.trace;
  std::size_t next = close + 1;
  while (trace.text_at(next) == "__attribute__") next = after_brackets(trace, next + 1);
  Audit(trace, parse.unit).check_context({close, next + 1}, findings);
  Audit(trace, parse.unit).check_faults({close, next}, findings);
}

Findings audit_record_body(const clang::RecordDecl& record, const Parse& parse) {
  const Trace& trace = parse.trace;
  const Audit audit(trace, parse.unit);
  const auto position = [&trace](clang::SourceLocation location) {
    return trace.position_of(location.getRawEncoding());
  };
  const clang::RecordDecl* written = &record;
  if (const auto* instance = llvm::dyn_cast<clang::CXXRecordDecl>(&record);
      instance != nullptr && instance->getTemplateInstantiationPattern() != nullptr) {
    written = instance->getTemplateInstantiationPattern();
  }
  Findings findings;
  if (parse.locator.is_virtual(written->getLocation())) return findings;
  const std::optional<std::size_t> begin = position(written->getInnerLocStart());
  const std::optional<std::size_t> open = position(written->getBraceRange().getBegin());
  const std::optional<std::size_t> close = position(written->getBraceRange().getEnd());
  const Location where = parse.locator.locate(written->getLocation());
  if (!begin || !open || !close || after_brackets(trace, *open) != *close + 1 ||
      trace.text_at(*close) != "}") {
    findings.doubt(Certainty::unknown, codes::compile_error,
                   fmt::format("the braces of the record at {} could not be matched", place_text(where)));
    return findings;
  }

  audit.check({*begin + 1, *open + 1}, findings);
  check_after_body(*close, parse, findings);
  check_packing_before(*begin, where.file, parse, findings);
  // An undefined macro just after the body is taken for a variable, without any error.
  const bool in_typedef = trace.text_at(start_of_statement(trace, *begin)) == "typedef";
  const std::string_view after = trace.text_at(*close + 1);
  if (trace.is_name_at(*close + 1) && looks_like_macro(after) && (!in_typedef || after.starts_with("__")) &&
      trace.text_at(*close + 2) != "=") {
    findings.doubt(Certainty::assumed, codes::undefined_macro,
                   fmt::format("{} after the record at {} was taken for a name, and may be a macro", after,
                               place_text(where)),
                   audit.remedy_for_name(after));
  }

  if (looks_like_macro(written->getName()) && sounds_like_packing(written->getName()) &&
      !written->getName().contains("PACKET")) {
    findings.doubt(Certainty::assumed, codes::undefined_macro,
                   fmt::format("{} at {} was taken for the record's tag, and may be a macro",
                               written->getNameAsString(), place_text(where)),
                   audit.remedy_for_name(written->getName()));
  }

  std::map<std::size_t, bool> members;
  for (const clang::Decl* member : written->decls()) {
    const std::optional<std::size_t> start = position(member->getLocation());
    if (start && (!member->isImplicit() || affects_layout(*member)))
      members[*start] |= affects_layout(*member);
  }
  const std::vector<TokenRange> statements = split_statements(trace, {*open + 1, *close});
  for (const TokenRange statement : statements) {
    if (is_assertion(trace, statement)) continue;
    const auto first = members.lower_bound(statement.begin);
    const auto last = members.lower_bound(statement.end);
    if (first != last && std::none_of(first, last, [](const auto& member) { return member.second; }) &&
        !says_virtual(trace, statement)) {
      check_other_member(statement, *open, written->getName(), parse, findings);
      continue;
    }
    Findings own;
    audit.check_declarators(statement, true, own);
    audit.check_enclosing(statement, *open, {}, own);
    if (first == last && !own.has_unknown() && !audit.faults_in({*open, statement.end}).empty()) {
      own.doubt(Certainty::unknown, codes::lost_declaration,
                fmt::format("a member of the record at {} was lost to an error", place_text(where)));
    }
    findings.take_doubts(own);
    for (Remark& note : own.notes) findings.note(std::move(note));
  }
  audit.check_gaps(
      {*open, *close + 1}, statements, [](const Branch&) { return true; },
      [](const MacroUse& use) { return use.tokens.begin == use.tokens.end; }, findings);
  return findings;
}

}  // namespace ivarfit::source
