// Code that takes a struct as bytes, or asks how it is laid out.
#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/ExprObjC.h>

#include <algorithm>

#include "fix/uses/inspection.h"
#include "source/frontend/locator.h"

namespace ivarfit::fix {
namespace {

bool reinterprets(const clang::CastExpr& cast) {
  switch (cast.getCastKind()) {
    case clang::CK_Dependent: return cast.containsErrors();
    case clang::CK_AnyPointerToBlockPointerCast:
    case clang::CK_BitCast:
    case clang::CK_CPointerToObjCPointerCast:
    case clang::CK_IntegralToPointer:
    case clang::CK_LValueBitCast:
    case clang::CK_LValueToRValueBitCast:
    case clang::CK_PointerToIntegral:
    case clang::CK_ReinterpretMemberPointer:
    case clang::CK_ToUnion: return true;
    default: return false;
  }
}

void check_cast(Inspection& inspection, const clang::CastExpr& cast) {
  if (!reinterprets(cast)) return;
  clang::ASTContext& context = inspection.parse.context;
  const clang::Expr& operand = *cast.getSubExpr();
  SubjectSet concerned = inspection.reached_from(operand.getType());
  concerned.merge(inspection.reached_from(cast.getType()));
  if (concerned.empty() || context.hasSimilarType(operand.getType(), cast.getType())) return;
  // In C, `p == NULL` converts one side to the other's type.
  const auto* comparison = llvm::dyn_cast_or_null<clang::BinaryOperator>(inspection.syntax.parent_of(&cast));
  if (comparison != nullptr && comparison->isEqualityOp() && llvm::isa<clang::ImplicitCastExpr>(cast)) return;
  if (operand.isNullPointerConstant(context, clang::Expr::NPC_ValueDependentIsNotNull)) return;
  inspection.report(concerned, llvm::isa<clang::ExplicitCastExpr>(cast) ? "the cast" : "the conversion",
                    cast.getBeginLoc());
}

void check_statement(Inspection& inspection, const clang::Stmt& statement) {
  const auto report = [&](std::string_view what, clang::QualType type) {
    inspection.report(inspection.reached_from(type), what, statement.getBeginLoc());
  };
  if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(&statement)) {
    check_cast(inspection, *cast);
  } else if (const auto* size = llvm::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&statement)) {
    if (size->getKind() != clang::UETT_AlignOf && size->getKind() != clang::UETT_PreferredAlignOf)
      inspection.report(inspection.held_in(size->getTypeOfArgument()), "the sizeof", size->getBeginLoc());
  } else if (const auto* offset = llvm::dyn_cast<clang::OffsetOfExpr>(&statement)) {
    report("the offsetof", offset->getTypeSourceInfo()->getType());
  } else if (const auto* encoding = llvm::dyn_cast<clang::ObjCEncodeExpr>(&statement)) {
    report("the @encode", encoding->getEncodedType());
  } else if (const auto* boxed = llvm::dyn_cast<clang::ObjCBoxedExpr>(&statement)) {
    report("the boxed value", boxed->getSubExpr()->getType());
  } else if (const auto* argument = llvm::dyn_cast<clang::VAArgExpr>(&statement)) {
    report("the va_arg", argument->getType());
  } else if (const auto* made = llvm::dyn_cast<clang::CXXNewExpr>(&statement)) {
    if (made->getNumPlacementArgs() != 0) report("the placement new", made->getAllocatedType());
  } else if (const auto* trait = llvm::dyn_cast<clang::TypeTraitExpr>(&statement)) {
    for (const clang::TypeSourceInfo* type : trait->getArgs()) report("the type trait", type->getType());
  } else if (const auto* assembly = llvm::dyn_cast<clang::AsmStmt>(&statement)) {
    for (const clang::Stmt* operand : assembly->children())
      report("the assembly", llvm::cast<clang::Expr>(operand)->getType());
  }
}

/// A union whose members are told apart by a tag is common, but nothing shows that the code keeps to it.
void check_record(Inspection& inspection, const clang::RecordDecl& record) {
  if (!record.isCompleteDefinition() || inspection.is_system(record.getLocation())) return;
  const bool overlaps = record.isUnion() && llvm::range_size(record.fields()) > 1;
  const bool is_packed =
      record.hasAttr<clang::PackedAttr>() || record.hasAttr<clang::MaxFieldAlignmentAttr>();
  std::set<std::string> names;
  for (const clang::FieldDecl* field : record.fields()) {
    names.insert(field->getNameAsString());
    if (overlaps)
      inspection.report(inspection.reached_from(field->getType()), "the union", record.getLocation());
    if (is_packed)
      inspection.report(inspection.held_in(field->getType()), "the packed struct", record.getLocation());
    if (inspection.parse.context.getBaseElementType(field->getType()).isVolatileQualified())
      inspection.report(inspection.named_by(&record), "the volatile field", field->getLocation());
  }
  for (const std::size_t index : inspection.named_by(&record)) {
    const Subject& subject = inspection.subjects[index];
    if (names == subject.fields && inspection.parse.locator.file_of(record.getLocation()) != subject.path)
      inspection.report({index}, "the copy of its definition", record.getLocation());
  }
}

}  // namespace

void check_bytes(Inspection& inspection) {
  for (const clang::Stmt* statement : inspection.syntax.statements) {
    if (!inspection.excused.contains(statement)) check_statement(inspection, *statement);
  }
  for (const clang::Decl* declaration : inspection.syntax.declarations) {
    if (const auto* record = llvm::dyn_cast<clang::RecordDecl>(declaration))
      check_record(inspection, *record);
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
    if (variable != nullptr &&
        (variable->hasAttr<clang::SectionAttr>() || variable->hasAttr<clang::AsmLabelAttr>()))
      inspection.report(inspection.held_in(variable->getType()), "the linker's variable",
                        variable->getLocation());
  }
}

}  // namespace ivarfit::fix
