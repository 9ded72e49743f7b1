#include "source/audit/type_audit.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

#include "source/audit/record_audit.h"
#include "source/frontend/locator.h"
#include "source/sdk/sdk_headers.h"
#include "source/sdk/stand_in_audit.h"
#include "source/text/words.h"

namespace ivarfit::source {

namespace {

/// By convention these are pointers, or among Apple's types, enumerations as wide as NSInteger.
bool sounds_word_sized(llvm::StringRef name) {
  const auto ends_with_any = [name](llvm::StringRef endings) {
    return any_word_of(endings, [name](llvm::StringRef ending) { return name.ends_with(ending); });
  };
  return ends_with_any("Ref Block") || name == "Class" || name == "SEL" ||
         (has_apple_prefix(name) && !name.starts_with("C") &&
          ends_with_any("Style Mode Type Options State Status Behavior Direction Policy Alignment Key Name"));
}

}  // namespace

Findings TypeAudit::finish() {
  visited_.clear();
  return std::exchange(findings_, {});
}

Findings TypeAudit::of_field(const clang::FieldDecl& field) {
  visit_field(field);
  return finish();
}

Findings TypeAudit::of_type(const clang::TypeSourceInfo* type) {
  if (type != nullptr) visit(type->getTypeLoc());
  return finish();
}

Findings TypeAudit::of_record(const clang::RecordDecl& record) {
  visit_record(record);
  if (const clang::TypedefNameDecl* name = record.getTypedefNameForAnonDecl()) enter(*name);
  findings_.notes = bodies_.lookup(&record).notes;
  return finish();
}

Findings TypeAudit::of_enumerators(const clang::EnumDecl& enumeration) {
  visit_enumeration(enumeration, true);
  return finish();
}

bool TypeAudit::enter(const clang::NamedDecl& declaration) {
  if (!visited_.insert(&declaration).second) return false;
  const std::string name = declaration.getQualifiedNameAsString();
  const Atom file = parse_.locator.file_of(declaration.getLocation());
  if (file == guesses_path) {
    const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(&declaration);
    if (alias != nullptr && alias->getUnderlyingType()->isAnyPointerType()) return false;
    if (sounds_word_sized(name)) {
      findings_.doubt(
          Certainty::assumed, codes::undeclared_name,
          fmt::format("{} is not declared, and by its name was taken to be the size of a pointer", name),
          audit_.remedy_for_name(name));
    } else {
      findings_.doubt(Certainty::unknown, codes::undeclared_name,
                      fmt::format("the size of {} is not known", name), audit_.remedy_for_name(name));
    }
    return false;
  }

  Findings own;
  audit_stand_in(declaration, parse_, own);
  const std::optional<std::size_t> begin =
      parse_.trace.position_of(declaration.getBeginLoc().getRawEncoding());
  if (begin && !parse_.locator.is_virtual(declaration.getLocation())) {
    // A tag's own words end at its body; what follows belongs to the declarators.
    if (!llvm::isa<clang::TagDecl>(declaration))
      audit_.check_declarators(statement_at(parse_.trace, *begin), false, own);
    audit_.check_alternatives(declaration.getNameAsString(), *begin, file, own);
  }
  findings_.take_doubts(own);
  return true;
}

void TypeAudit::visit_alignment(const clang::Decl& declaration) {
  for (const auto* aligned : declaration.specific_attrs<clang::AlignedAttr>()) {
    if (aligned->isAlignmentExpr()) {
      visit(aligned->getAlignmentExpr());
    } else {
      visit(aligned->getAlignmentType()->getTypeLoc());
    }
  }
}

void TypeAudit::visit_field(const clang::FieldDecl& field) {
  if (const clang::TypeSourceInfo* written = field.getTypeSourceInfo()) visit(written->getTypeLoc());
  visit(field.getType());
  if (field.isBitField()) visit(field.getBitWidth());
  visit_alignment(field);
}

void TypeAudit::visit_arguments(clang::TemplateSpecializationTypeLoc type) {
  const clang::TemplateDecl* pattern = type.getTypePtr()->getTemplateName().getAsTemplateDecl();
  const llvm::SaveAndRestore in_argument(in_argument_, true);
  for (unsigned index = 0; index < type.getNumArgs(); ++index) {
    if (pattern != nullptr && !every_argument_ && parse_.locator.is_virtual(pattern->getLocation())) {
      const clang::TemplateParameterList& parameters = *pattern->getTemplateParameters();
      const unsigned at = parameters.hasParameterPack() ? std::min(index, parameters.size() - 1) : index;
      if (at >= parameters.size() || !affects_size(*parameters.getParam(at))) continue;
    }
    const clang::TemplateArgumentLoc argument = type.getArgLoc(index);
    if (const clang::TypeSourceInfo* written = argument.getTypeSourceInfo()) visit(written->getTypeLoc());
    if (argument.getArgument().getKind() == clang::TemplateArgument::Expression)
      visit(argument.getSourceExpression());
  }
  if (pattern == nullptr) return;
  for (const clang::NamedDecl* parameter : *pattern->getTemplateParameters()) {
    const auto* value = llvm::dyn_cast<clang::NonTypeTemplateParmDecl>(parameter);
    if (value != nullptr && value->hasDefaultArgument() && value->getIndex() >= type.getNumArgs())
      visit(value->getDefaultArgument().getSourceExpression());
  }
}

void TypeAudit::visit(clang::TypeLoc type) {
  visit(type.getType());
  for (; type && !type.getType()->isAnyPointerType() && !type.getType()->isBlockPointerType() &&
         !type.getType()->isReferenceType();
       type = type.getNextTypeLoc()) {
    if (const auto array = type.getAs<clang::ArrayTypeLoc>()) visit(array.getSizeExpr());
    if (const auto specialization = type.getAs<clang::TemplateSpecializationTypeLoc>())
      visit_arguments(specialization);
    if (const auto atomic = type.getAs<clang::AtomicTypeLoc>()) visit(atomic.getValueLoc());
    if (const auto elaborated = type.getAs<clang::ElaboratedTypeLoc>()) {
      const clang::NestedNameSpecifierLoc scope = elaborated.getQualifierLoc();
      if (scope && scope.getTypeLoc()) {
        // A type that is nested in one of the prelude's is only as certain as that.
        const auto nested = elaborated.getNamedTypeLoc().getAs<clang::TypedefTypeLoc>();
        if (nested && parse_.locator.is_virtual(nested.getTypedefNameDecl()->getLocation())) {
          const llvm::SaveAndRestore every_argument(every_argument_,
                                                    holds_an_argument(*nested.getTypedefNameDecl()));
          visit(scope.getTypeLoc());
        }
        if (const auto outer = scope.getTypeLoc().getAs<clang::TemplateSpecializationTypeLoc>())
          visit_arguments(outer);
      }
    }
  }
}

void TypeAudit::visit(clang::QualType type) {
  if (type.isNull()) return;
  const clang::Type* bare = type.getTypePtr();
  if (const auto* alias = llvm::dyn_cast<clang::TypedefType>(bare)) {
    const clang::TypedefNameDecl& declaration = *alias->getDecl();
    if (!enter(declaration)) return;
    visit(declaration.getTypeSourceInfo()->getTypeLoc());
    visit_alignment(declaration);
    if (declaration.isInvalidDecl() && !findings_.has_unknown()) {
      findings_.doubt(Certainty::unknown, codes::compile_error,
                      fmt::format("the typedef {} has an error", declaration.getNameAsString()));
    }
  } else if (const auto* record = llvm::dyn_cast<clang::RecordType>(bare)) {
    visit_record(*record->getDecl());
  } else if (const auto* enumeration = llvm::dyn_cast<clang::EnumType>(bare)) {
    visit_enumeration(*enumeration->getDecl(), false);
  } else if (const auto* array = llvm::dyn_cast<clang::ArrayType>(bare)) {
    visit(array->getElementType());
  } else if (const auto* vector = llvm::dyn_cast<clang::VectorType>(bare)) {
    visit(vector->getElementType());
  } else if (const auto* atomic = llvm::dyn_cast<clang::AtomicType>(bare)) {
    visit(atomic->getValueType());
  } else if (const auto* of_expression = llvm::dyn_cast<clang::TypeOfExprType>(bare)) {
    visit(of_expression->getUnderlyingExpr());
  } else if (const auto* declared = llvm::dyn_cast<clang::DecltypeType>(bare)) {
    visit(declared->getUnderlyingExpr());
  }
  const clang::QualType plainer = bare->getLocallyUnqualifiedSingleStepDesugaredType();
  if (plainer.getTypePtr() != bare) visit(plainer);
}

void TypeAudit::visit(const clang::Stmt* expression) {
  if (expression == nullptr) return;
  if (const auto* value = llvm::dyn_cast<clang::Expr>(expression)) {
    if (value->containsErrors())
      findings_.doubt(Certainty::unknown, codes::compile_error, "a constant that it needs has an error");
    visit(value->getType());
  }
  if (const auto* measure = llvm::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(expression);
      measure != nullptr && measure->isArgumentType()) {
    visit(measure->getArgumentTypeInfo()->getTypeLoc());
  }
  if (const auto* trait = llvm::dyn_cast<clang::TypeTraitExpr>(expression)) {
    for (const clang::TypeSourceInfo* argument : trait->getArgs()) visit(argument->getTypeLoc());
  }
  if (const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(expression)) {
    const clang::ValueDecl& named = *reference->getDecl();
    if (llvm::isa<clang::EnumConstantDecl>(named)) {
      visit_enumeration(*llvm::cast<clang::EnumDecl>(named.getDeclContext()), true);
    } else if (enter(named)) {
      const auto* variable = llvm::dyn_cast<clang::VarDecl>(&named);
      visit(variable != nullptr ? variable->getAnyInitializer() : named.getBody());
    }
  }
  for (const clang::Stmt* child : expression->children()) visit(child);
}

void TypeAudit::visit_enumeration(const clang::EnumDecl& enumeration, bool with_values) {
  const clang::EnumDecl* definition = enumeration.getDefinition();
  const clang::EnumDecl& declaration = definition != nullptr ? *definition : enumeration;
  Findings own;
  const auto position = [this](clang::SourceLocation location) {
    return parse_.trace.position_of(location.getRawEncoding());
  };
  const std::optional<std::size_t> begin = position(declaration.getBeginLoc());
  const std::optional<std::size_t> close = position(declaration.getBraceRange().getEnd());
  if (enter(declaration)) {
    const std::optional<std::size_t> open = position(declaration.getBraceRange().getBegin());
    if (begin) audit_.check({*begin, open.value_or(statement_at(parse_.trace, *begin).end)}, own);
    if (close) check_after_body(*close, parse_, own);
    if (const clang::TypeSourceInfo* base = declaration.getIntegerTypeSourceInfo()) visit(base->getTypeLoc());
    if (declaration.isInvalidDecl() || !declaration.isComplete()) {
      own.doubt(Certainty::unknown, codes::undeclared_name,
                fmt::format("the size of enum {} is not known", declaration.getNameAsString()),
                audit_.remedy_for_name(declaration.getName()));
    }
  }
  // Without a fixed type, an enumeration is as wide as its values need.
  const bool values_matter = with_values || !declaration.isFixed();
  if (values_matter && begin && close &&
      (declaration.decls_empty() || visited_.insert(*declaration.decls_begin()).second)) {
    audit_.check({*begin, *close + 1}, own);
    for (const clang::EnumConstantDecl* constant : declaration.enumerators()) visit(constant->getInitExpr());
  }
  findings_.take_doubts(own);
}

void TypeAudit::visit_record(const clang::RecordDecl& record) {
  const clang::RecordDecl* definition = record.getDefinition();
  if (definition == nullptr) {
    const std::string name = record.getQualifiedNameAsString();
    if (!in_argument_)
      findings_.doubt(Certainty::unknown, codes::undeclared_name,
                      fmt::format("the size of {} is not known", name), audit_.remedy_for_name(name));
    return;
  }
  if (!enter(*definition)) return;
  const llvm::SaveAndRestore in_argument(in_argument_, false);
  const auto [body, is_new] = bodies_.try_emplace(definition);
  if (is_new) body->second = audit_record_body(*definition, parse_);
  findings_.take_doubts(body->second);

  if (const auto* with_bases = llvm::dyn_cast<clang::CXXRecordDecl>(definition)) {
    for (const clang::CXXBaseSpecifier& base : with_bases->bases())
      visit(base.getTypeSourceInfo()->getTypeLoc());
  }
  for (const clang::FieldDecl* field : definition->fields()) visit_field(*field);
  visit_alignment(*definition);
  if (definition->isInvalidDecl() && !findings_.has_unknown()) {
    findings_.doubt(Certainty::unknown, codes::compile_error,
                    fmt::format("{} has an error", definition->getQualifiedNameAsString()));
  }
}

}  // namespace ivarfit::source
