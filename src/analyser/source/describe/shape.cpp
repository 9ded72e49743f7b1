#include "source/describe/shape.h"

#include <clang/AST/ASTContext.h>

#include "source/frontend/locator.h"

namespace ivarfit::source {
namespace {

Form form_of_canonical(const clang::Type& type) {
  if (type.isObjCRetainableType()) return Form::object;
  if (type.isAnyPointerType()) return Form::pointer;
  if (type.isRecordType()) return Form::record;
  if (type.isBooleanType()) return Form::boolean;
  if (type.isRealFloatingType()) return Form::floating;
  if (type.isEnumeralType() || !type.isIntegerType()) return Form::other;
  return type.isUnsignedIntegerType() ? Form::unsigned_integer : Form::signed_integer;
}

Form form_of(clang::QualType type, const Parse& parse) {
  if (const auto* atomic = type->getAs<clang::AtomicType>()) return form_of(atomic->getValueType(), parse);
  const auto* alias = type->getAs<clang::TypedefType>();
  if (alias == nullptr) {
    const bool is_text = type->isCharType() && type->isSignedIntegerType();
    return is_text ? Form::character : form_of_canonical(*type);
  }
  const clang::TypedefNameDecl& declaration = *alias->getDecl();
  if (declaration.getName() == "BOOL" || declaration.getName() == "Boolean") return Form::boolean;
  const clang::SourceLocation where = declaration.getLocation();
  if (where.isValid() && parse.locator.file_of(where) == guesses_path) return Form::other;
  const bool is_standard = where.isInvalid() || parse.locator.is_virtual(where) ||
                           parse.context.getSourceManager().isInSystemHeader(where);
  return is_standard || type->isRecordType() ? form_of_canonical(*type) : Form::other;
}

}  // namespace

Shape shape_of(clang::QualType type, const Parse& parse) {
  const clang::ArrayType* array = parse.context.getAsArrayType(type);
  if (array == nullptr) return {form_of(type, parse)};
  const auto* bounded = llvm::dyn_cast<clang::ConstantArrayType>(array);
  return shape_of(array->getElementType(), parse)
      .repeated(bounded != nullptr ? bounded->getLimitedSize() : 0);
}

}  // namespace ivarfit::source
