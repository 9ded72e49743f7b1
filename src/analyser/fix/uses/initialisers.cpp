// Values that are matched to fields by their position, or evaluated in the fields' order.
#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclObjC.h>
#include <clang/AST/ExprCXX.h>

#include <algorithm>

#include "fix/uses/inspection.h"

namespace ivarfit::fix {
namespace {

using clang::DesignatedInitExpr;
using clang::Expr;
using clang::InitListExpr;

const InitListExpr& as_written(const InitListExpr* list) {
  return *(list->getSyntacticForm() != nullptr ? list->getSyntacticForm() : list);
}

bool is_zero(const Expr* value) {
  if (const auto* list = llvm::dyn_cast<InitListExpr>(value))
    return std::ranges::all_of(as_written(list).inits(), is_zero);
  const auto* number = llvm::dyn_cast<clang::IntegerLiteral>(value->IgnoreImplicit());
  return number != nullptr && number->getValue() == 0;
}

class InitialiserRules {
 public:
  explicit InitialiserRules(Inspection& inspection) : inspection_(inspection), syntax_(inspection.syntax) {
    for (const clang::Stmt* statement : syntax_.statements) {
      const auto* list = llvm::dyn_cast<InitListExpr>(statement);
      if (list == nullptr || (list->getSyntacticForm() == nullptr && list->isSemanticForm())) continue;
      for (const Expr* element : as_written(list).inits()) {
        const auto* designated = llvm::dyn_cast<DesignatedInitExpr>(element);
        written_[(designated != nullptr ? designated->getInit() : element)->getBeginLoc()] = designated;
      }
    }
  }

  void check(const InitListExpr& either_form) {
    const InitListExpr& list = either_form.isSemanticForm() ? either_form : *either_form.getSemanticForm();
    if (list.getType()->isVoidType() || list.getType()->isDependentType()) return check_untyped(list);
    const SubjectSet& held = inspection_.held_in(list.getType());
    if (held.empty() || list.getNumInits() == 0 || (!list.isGLValue() && list.isTransparent())) return;
    const clang::RecordDecl* record = list.getType()->getAsRecordDecl();
    if (continues_inside_a_member(as_written(&list))) report(held, list);
    if (record != nullptr && inspection_.is_system(record->getLocation()) &&
        as_written(&list).getNumInits() != 0 && list.getSyntacticForm() != nullptr)
      report(held, list);
    if (const SubjectSet own = inspection_.named_by(record); !own.empty()) check_own(list, *record, own);
  }

 private:
  void report(const SubjectSet& concerned, const InitListExpr& list,
              const std::vector<std::string>& fields = {}) {
    const clang::Stmt* parent = syntax_.parent_of(&list);
    const bool names_its_type =
        parent == nullptr ||
        llvm::isa<InitListExpr, DesignatedInitExpr, clang::CompoundLiteralExpr, clang::CXXFunctionalCastExpr>(
            parent);
    inspection_.report(concerned, names_its_type ? "the initialiser" : "the brace list", list.getBeginLoc(),
                       fields);
  }

  /// In `{.inner.c = 1, 2}`, where the 2 goes depends on what follows `c`.
  static bool continues_inside_a_member(const InitListExpr& written) {
    const llvm::ArrayRef<Expr*> elements = written.inits();
    return std::ranges::adjacent_find(elements, [](const Expr* one, const Expr* next) {
             const auto* designated = llvm::dyn_cast<DesignatedInitExpr>(one);
             return designated != nullptr && designated->size() > 1 && !llvm::isa<DesignatedInitExpr>(next);
           }) != elements.end();
  }

  /// What the author wrote of a field's value. Clang adds the braces that were left out, and zeros.
  void add_written(const Expr* value, std::vector<const Expr*>& values) const {
    const auto* list = llvm::dyn_cast_or_null<InitListExpr>(value);
    if (list != nullptr && list->getSyntacticForm() == nullptr) {
      for (const Expr* element : list->inits()) add_written(element, values);
    } else if (value != nullptr && written_.contains(value->getBeginLoc())) {
      values.push_back(value);
    }
  }

  [[nodiscard]] bool is_given_to(const clang::FieldDecl* field, const Expr* value) const {
    const DesignatedInitExpr* designated = written_.lookup(value->getBeginLoc());
    return designated != nullptr && std::ranges::any_of(designated->designators(), [field](const auto& step) {
             return step.isFieldDesignator() && step.getFieldDecl() == field;
           });
  }

  void check_own(const InitListExpr& list, const clang::RecordDecl& record, const SubjectSet& own) {
    const clang::ASTContext& context = inspection_.parse.context;
    const auto* object = llvm::dyn_cast<clang::CXXRecordDecl>(&record);
    std::vector<const clang::FieldDecl*> fields(object != nullptr ? object->getNumBases() : 0);
    std::ranges::copy_if(record.fields(), std::back_inserter(fields),
                         [](const clang::FieldDecl* field) { return !field->isUnnamedBitField(); });

    bool by_position = false;
    bool all_zeros = object == nullptr || !object->hasInClassInitializer();
    bool has_effects = false;
    std::vector<std::string> named;
    std::vector<std::string> computed;
    for (unsigned index = 0; index < std::min<std::size_t>(list.getNumInits(), fields.size()); ++index) {
      std::vector<const Expr*> values;
      add_written(list.getInit(index), values);
      for (const Expr* value : values) {
        by_position = by_position || !is_given_to(fields[index], value);
        all_zeros = all_zeros && is_zero(value);
        if (fields[index] == nullptr) continue;
        has_effects = has_effects || value->HasSideEffects(context);
        named.push_back(fields[index]->getNameAsString());
        if (value->isValueDependent() || !value->isEvaluatable(context)) computed.push_back(named.back());
      }
    }
    if (by_position) return all_zeros ? void() : report(own, list);
    // C++ wants designators in the order of the fields, and in C Clang evaluates them in that order.
    if (object != nullptr && named.size() > 1) report(own, list, named);
    if (has_effects && computed.size() > 1) report(own, list, computed);
  }

  /// The structs that an expression, or the place that takes its value, has to do with.
  SubjectSet involved_in(const Expr& expression) {
    const clang::Stmt* top = &expression;
    SubjectSet involved;
    while (const auto* parent = llvm::dyn_cast_or_null<Expr>(syntax_.parent_of(top))) {
      top = parent;
      involved.merge(inspection_.reached_from(parent->getType()));
      for (const clang::Stmt* child : parent->children()) {
        if (const auto* operand = llvm::dyn_cast_or_null<Expr>(child))
          involved.merge(inspection_.reached_from(operand->getType()));
      }
    }
    if (llvm::isa_and_nonnull<clang::ReturnStmt>(syntax_.parent_of(top))) {
      while (syntax_.parent_of(top) != nullptr) top = syntax_.parent_of(top);
    }
    const clang::Decl* owner = syntax_.owner_of(top);
    if (const auto* method = llvm::dyn_cast_or_null<clang::ObjCMethodDecl>(owner))
      involved.merge(inspection_.reached_from(method->getReturnType()));
    if (const auto* value = llvm::dyn_cast_or_null<clang::ValueDecl>(owner))
      involved.merge(inspection_.reached_from(value->getType()));
    return involved;
  }

  /// An error in it, or a template's parameter, kept Clang from matching it to a type.
  void check_untyped(const InitListExpr& list) {
    const auto is_named = [](const Expr* element) { return llvm::isa<DesignatedInitExpr>(element); };
    const auto has_effects = [this](const Expr* element) {
      return element->HasSideEffects(inspection_.parse.context, false);
    };
    const bool is_safe = !inspection_.parse.context.getLangOpts().CPlusPlus &&
                         std::ranges::all_of(list.inits(), is_named) &&
                         std::ranges::none_of(list.inits(), has_effects);
    if (!is_safe && list.getNumInits() != 0) report(involved_in(list), list);
  }

  Inspection& inspection_;
  const Syntax& syntax_;
  /// By where it starts, each value that stands in a brace list, with its designator if it has one.
  llvm::DenseMap<clang::SourceLocation, const DesignatedInitExpr*> written_;
};

void check_declaration_order(Inspection& inspection, const clang::Decl& declaration) {
  if (const auto* binding = llvm::dyn_cast<clang::DecompositionDecl>(&declaration)) {
    const clang::QualType type = binding->getType().getNonReferenceType();
    if (!type->isArrayType())
      inspection.report(inspection.held_in(type), "the structured binding", binding->getLocation());
  }
  const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
  if (function != nullptr && function->isDefaulted() &&
      function->getOverloadedOperator() == clang::OO_Spaceship && function->getNumParams() != 0) {
    const clang::QualType compared = function->getParamDecl(0)->getType().getNonReferenceType();
    inspection.report(inspection.named_by(compared->getAsRecordDecl()), "the operator<=>",
                      function->getLocation());
  }
}

}  // namespace

void check_initialisers(Inspection& inspection) {
  InitialiserRules rules(inspection);
  for (const clang::Stmt* statement : inspection.syntax.statements) {
    if (const auto* list = llvm::dyn_cast<InitListExpr>(statement)) rules.check(*list);
    if (const auto* list = llvm::dyn_cast<clang::CXXParenListInitExpr>(statement))
      inspection.report(inspection.named_by(list->getType()->getAsRecordDecl()), "the initialiser",
                        list->getBeginLoc());
  }
  for (const clang::Decl* declaration : inspection.syntax.declarations)
    check_declaration_order(inspection, *declaration);
}

}  // namespace ivarfit::fix
