#pragma once

#include <clang/AST/ASTContext.h>
#include <llvm/ADT/StringMap.h>

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "fix/uses/syntax.h"
#include "fix/uses/uses.h"
#include "source/frontend/compiler.h"

namespace ivarfit::fix {

/// Indexes into the subjects.
using SubjectSet = std::set<std::size_t>;

/// What the rules share while they look at one file.
class Inspection {
 public:
  Inspection(const source::Parse& parsed, const std::vector<Subject>& asked);

  const source::Parse& parse;
  const std::vector<Subject>& subjects;
  const Syntax syntax;
  /// Parts of calls such as `memset(p, 0, sizeof *p)`, which would be suspect anywhere else.
  llvm::DenseSet<const clang::Stmt*> excused;

  /// The subjects that this record or class is. Another file may know a struct by its name alone, so it goes
  /// by names.
  [[nodiscard]] SubjectSet named_by(const clang::Decl* declaration) const;
  /// The structs whose bytes are part of a value of this type.
  const SubjectSet& held_in(clang::QualType type);
  /// Those, and the structs that it leads to: by pointers, parameters, results or a template's arguments.
  SubjectSet reached_from(clang::QualType type);
  /// The structs that a type, a function or a variable leads to.
  SubjectSet carried_by(const clang::NamedDecl& declaration);

  /// It stands in for the SDK, or is part of it.
  [[nodiscard]] bool is_system(clang::SourceLocation location) const;
  [[nodiscard]] std::string place_of(clang::SourceLocation location) const;

  /// Records that `what`, such as "the cast", may rely on the order. See Use::fields.
  void report(const SubjectSet& concerned, std::string_view what, clang::SourceLocation location,
              const std::vector<std::string>& fields = {});
  void report_unparsed(const SubjectSet& concerned, clang::SourceLocation location);
  SubjectUses& results_for(std::size_t subject) {
    return results_.try_emplace(subject, subject).first->second;
  }
  std::vector<SubjectUses> take_results();

 private:
  void add_use(const SubjectSet& concerned, const Use& use);

  llvm::StringMap<SubjectSet> by_name_;
  std::map<const clang::RecordDecl*, SubjectSet> held_;
  std::map<std::size_t, SubjectUses> results_;
};

// The rules. uses.cpp says what each looks for.
void excuse_whole_value_calls(Inspection& inspection);
void check_initialisers(Inspection& inspection);
void check_bytes(Inspection& inspection);
void check_addresses(Inspection& inspection);
void check_boundaries(Inspection& inspection);
void check_unparsed_text(Inspection& inspection);

}  // namespace ivarfit::fix
