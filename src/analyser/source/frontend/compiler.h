#pragma once

#include <functional>
#include <vector>

#include "source/frontend/unit.h"
#include "source/trace/trace.h"

namespace clang {
class ASTContext;
class ASTRecordLayout;
class ObjCImplementationDecl;

}  // namespace clang

namespace ivarfit::source {

class Locator;

struct ParsedClass {
  const clang::ObjCImplementationDecl* implementation = nullptr;
  /// Taken at its @end, as code generation does: later declarations would change the answer.
  /// Null if the class cannot be laid out.
  const clang::ASTRecordLayout* layout = nullptr;
  /// Where the superclass ended in the layout that the compiler used.
  std::uint64_t visible_base = 0;
  /// The superclass's own layout, if this file implements it earlier.
  const clang::ASTRecordLayout* implemented_base = nullptr;
};

struct Parse {
  clang::ASTContext& context;
  Locator& locator;
  const Trace& trace;
  const Unit& unit;
  std::vector<ParsedClass> classes;
};

/// Runs Clang on `unit`, and calls `inspect` while the AST is alive.
void parse(Unit& unit, const std::function<void(const Parse&)>& inspect);

}  // namespace ivarfit::source
