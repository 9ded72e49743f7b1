#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"
#include "source/audit/statements.h"
#include "source/frontend/unit.h"

// The audit decides how far a layout that Clang gave can be trusted.
//
// A file is parsed without its SDK, its libraries and its build's flags, so the parse may differ from the
// real one. Clang's errors do not show where. After an error it recovers in silence: a field of an unknown
// type becomes an `int`, one bad ivar drops its whole extension, and a lost getter gives a property an ivar.
// An #if that went the wrong way, or a missing header that holds an extension, raises no error at all.
//
// So the audit starts from the tokens, which recovery does not touch. statements.h finds each declaration in
// them without the parser. class_audit.h and record_audit.h check that each one reached the syntax tree,
// type_audit.h follows a field's type through all that its size rests on, and unseen_text.h looks for parts
// of a class in text that the parser never saw.
//
// They all put one question to `Audit`, below: could these tokens have been different in the real build? An
// error among them makes the type unknown. A guessed macro, a missing header or an #if on a flag that nobody
// gave makes it assumed. Errors and conditionals anywhere else in the file count for nothing, which is why
// most types are exact even in a file that would not compile.
namespace ivarfit::source {

struct Findings {
  std::vector<Doubt> doubts;
  std::vector<Remark> notes;

  void doubt(Doubt found);
  void doubt(Certainty level, Code code, std::string reason, std::string remedy = {}, Location where = {});
  /// Its reason is "File.m:12: CAUSE".
  void doubt_at(Location where, Certainty level, Code code, std::string cause, std::string remedy);
  void note(Remark found);
  void take_doubts(const Findings& other);
  [[nodiscard]] bool has_unknown() const;
};

/// "File.m:12".
std::string place_text(const Location& location);

/// Says what, in a stretch of tokens, may differ from the real build: errors, guessed macros, and
/// conditionals that rest on its flags.
class Audit {
 public:
  Audit(const Trace& trace, const Unit& unit) : trace_(trace), unit_(unit) {}

  [[nodiscard]] std::span<const Fault> faults_in(TokenRange range) const;

  void check_faults(TokenRange range, Findings& findings) const;

  /// The error that most likely cost the parser `range`: the first in it, or else the last before it.
  void check_cause_of_loss(TokenRange range, Findings& findings) const;

  /// Macros and missing headers in `range`, conditionals that start or end inside it, and names in it that a
  /// skipped branch would give another meaning.
  void check_context(TokenRange range, Findings& findings) const;

  void check(TokenRange range, Findings& findings) const {
    check_faults(range, findings);
    check_context(range, findings);
  }

  /// As check(), but not between braces nor, with `skip_initializers`, after an `=`.
  void check_declarators(TokenRange statement, bool skip_initializers, Findings& findings) const;

  /// Conditionals that could remove `part` and leave the token at `anchor`. Those around all of `whole` are
  /// passed over: without it, nothing would compile.
  void check_enclosing(TokenRange part, std::size_t anchor, TokenRange whole, Findings& findings) const;

  /// What might stand between `members`: missing headers, guessed macros, and the skipped text and other
  /// macros that matter.
  void check_gaps(TokenRange range, const std::vector<TokenRange>& members,
                  const std::function<bool(const Branch&)>& matters,
                  const std::function<bool(const MacroUse&)>& macro_matters, Findings& findings) const;

  /// Whether another build could declare `name` otherwise than it is at `position` of `file`.
  void check_alternatives(std::string_view name, std::size_t position, std::string_view file,
                          Findings& findings) const;

  /// A doubt if the branch rests on a flag, and otherwise a note.
  static void report_branch(const Branch& branch, Findings& findings);
  static void report_missing(const MissingHeader& missing, std::string_view effect, Findings& findings);
  void report_macro(const MacroUse& use, Findings& findings) const;

  /// What to supply so that `name` is declared.
  [[nodiscard]] std::string remedy_for_name(std::string_view name) const;

 private:
  [[nodiscard]] bool has_alternative(const Branch& taken, std::string_view name) const;
  /// The skipped branches that would give a name in `range` another meaning.
  void add_aliasing_branches(TokenRange range, std::set<const Branch*>& branches) const;
  void check_header_choice(std::string_view file, Findings& findings) const;

  const Trace& trace_;
  const Unit& unit_;
};

}  // namespace ivarfit::source
