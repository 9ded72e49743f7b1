// The C library's functions that take whole values as bytes. They are blind to the order of the fields, as
// long as every pointer and the size in one call are of the same type.
#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/StringSwitch.h>

#include <algorithm>

#include "fix/uses/inspection.h"

namespace ivarfit::fix {
namespace {

struct WholeValueFunction {
  /// For each argument: `p` points to values, `n` is a factor of their size, `f` compares two of them.
  llvm::StringRef arguments;
  bool returns_values = false;
};

WholeValueFunction whole_value_function(llvm::StringRef name) {
  name.consume_front("__builtin_");
  return llvm::StringSwitch<WholeValueFunction>(name)
      .Cases("malloc", "alloca", {"n", true})
      .Case("calloc", {"nn", true})
      .Case("aligned_alloc", {"-n", true})
      .Cases("realloc", "reallocf", {"pn", true})
      .Cases("free", "assert", {"p"})
      .Case("bzero", {"pn"})
      .Case("memset", {"p-n"})
      .Cases("memcpy", "memmove", {"ppn"})
      .Cases("qsort", "mergesort", "heapsort", {"p-nf"})
      .Case("bsearch", {"pp-nf", true})
      .Default({});
}

const clang::Type* element_of(clang::QualType type) {
  return type.isNull() ? nullptr : type->getBaseElementTypeUnsafe()->getUnqualifiedDesugaredType();
}

/// Collects what one call would have excused, and whether it all agrees on a type.
class WholeValueCall {
 public:
  explicit WholeValueCall(const Syntax& syntax) : syntax_(syntax) {}

  std::vector<const clang::Stmt*> parts;
  std::vector<const clang::Type*> types;
  std::size_t sizes = 0;

  void add_pointer(const clang::Expr* pointer) {
    for (;; pointer = llvm::cast<clang::CastExpr>(pointer)->getSubExpr()) {
      parts.push_back(pointer);
      pointer = pointer->IgnoreParens();
      parts.push_back(pointer);
      if (!llvm::isa<clang::CastExpr>(pointer) || !pointer->getType()->isVoidPointerType()) break;
    }
    const clang::QualType type = pointer->getType();
    types.push_back(element_of(type->isArrayType() ? type : type->getPointeeType()));
  }

  void add_factor(const clang::Expr* factor) {
    factor = factor->IgnoreParenCasts();
    if (const auto* product = llvm::dyn_cast<clang::BinaryOperator>(factor);
        product != nullptr && product->getOpcode() == clang::BO_Mul) {
      add_factor(product->getLHS());
      add_factor(product->getRHS());
    } else if (const auto* size = llvm::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(factor)) {
      parts.push_back(size);
      types.push_back(element_of(size->getTypeOfArgument()));
      ++sizes;
    }
  }

  void add_result(const clang::Stmt* call) {
    const clang::Stmt* parent = syntax_.parent_of(call);
    while (llvm::isa_and_nonnull<clang::ParenExpr>(parent)) parent = syntax_.parent_of(parent);
    const auto* cast = llvm::dyn_cast_or_null<clang::CastExpr>(parent);
    if (cast != nullptr) parts.push_back(cast);
    types.push_back(cast != nullptr ? element_of(cast->getType()->getPointeeType()) : nullptr);
  }

  /// It casts its parameters back to the type that was sorted.
  void add_comparison(const clang::Expr* function) {
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(function->IgnoreParenCasts());
    const auto* comparison = name != nullptr ? name->getDecl()->getAsFunction() : nullptr;
    if (comparison == nullptr || !comparison->isDefined()) return types.push_back(nullptr);
    for (const clang::ParmVarDecl* parameter : comparison->getDefinition()->parameters()) {
      for (const clang::Expr* use : syntax_.references.lookup(parameter)) add_result(syntax_.parent_of(use));
    }
  }

 private:
  const Syntax& syntax_;
};

void excuse_call(Inspection& inspection, const clang::Stmt& statement, const Call& call) {
  const WholeValueFunction function = whole_value_function(call.name);
  if (function.arguments.empty() || function.arguments.size() != call.arguments.size()) return;
  WholeValueCall whole(inspection.syntax);
  for (std::size_t index = 0; index < call.arguments.size(); ++index) {
    if (function.arguments[index] == 'p') whole.add_pointer(call.arguments[index]);
    if (function.arguments[index] == 'n') whole.add_factor(call.arguments[index]);
    if (function.arguments[index] == 'f') whole.add_comparison(call.arguments[index]);
  }
  if (function.returns_values) whole.add_result(&statement);
  if (llvm::all_equal(whole.types) && whole.sizes == (function.arguments.contains('n') ? 1 : 0))
    inspection.excused.insert(whole.parts.begin(), whole.parts.end());
}

/// `sizeof all / sizeof all[0]`.
void excuse_count(Inspection& inspection, const clang::BinaryOperator& quotient) {
  const auto* whole =
      llvm::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(quotient.getLHS()->IgnoreParenImpCasts());
  const auto* part =
      llvm::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(quotient.getRHS()->IgnoreParenImpCasts());
  if (whole == nullptr || part == nullptr) return;
  if (element_of(whole->getTypeOfArgument()) != element_of(part->getTypeOfArgument())) return;
  inspection.excused.insert(whole);
  inspection.excused.insert(part);
}

}  // namespace

void excuse_whole_value_calls(Inspection& inspection) {
  for (const clang::Stmt* statement : inspection.syntax.statements) {
    if (const std::optional<Call> call = as_call(statement)) excuse_call(inspection, *statement, *call);
    const auto* quotient = llvm::dyn_cast<clang::BinaryOperator>(statement);
    if (quotient != nullptr && quotient->getOpcode() == clang::BO_Div) excuse_count(inspection, *quotient);
  }
}

}  // namespace ivarfit::fix
