// A pointer to one field can be made to reach its neighbours: `(&v.x)[1]`, `memset(&s.first, 0, 16)`. So can
// a pointer to an object, once it is cast to bytes. Each such pointer is followed, through variables and into
// the functions of its file, until it is used up or is lost from sight.
#include <clang/AST/DeclObjC.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/ExprObjC.h>

#include <algorithm>
#include <array>

#include "fix/uses/inspection.h"

namespace ivarfit::fix {
namespace {

using clang::Expr;

/// What a pointer was made from.
struct Pointee {
  enum class Kind : std::uint8_t { scalar, record, array, object };

  Kind kind = Kind::object;
  /// The bytes that it may touch.
  std::uint64_t size = 0;
  /// The next field has the same type, as in `float x, y, z`, which code often takes for an array.
  bool has_twin = false;
};

/// System functions that touch only the one value that each pointer is declared to point to.
bool takes_single_values(llvm::StringRef name) {
  constexpr std::array prefixes{"pthread_",  "os_unfair_lock", "OSAtomic", "OSSpinLock",
                                "dispatch_", "atomic_",        "__sync_",  "scan"};
  return name.ends_with("scanf") ||
         std::ranges::any_of(prefixes, [name](const char* prefix) { return name.starts_with(prefix); });
}

class PointerFollower {
 public:
  PointerFollower(const Inspection& inspection, Pointee pointee)
      : inspection_(inspection),
        syntax_(inspection.syntax),
        context_(inspection.parse.context),
        pointee_(pointee) {}

  bool stays_inside(const Expr& pointer) {
    if (inspection_.excused.contains(&pointer) && !is_one_value()) return true;
    if (const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(syntax_.owner_of(&pointer)))
      return stays_inside(*variable);
    const auto* parent = llvm::dyn_cast_or_null<Expr>(syntax_.parent_of(&pointer));
    if (parent == nullptr)
      return !llvm::isa_and_nonnull<clang::ReturnStmt>(syntax_.parent_of(&pointer)) || may_escape();
    if (const std::optional<Call> call = as_call(parent)) return stays_inside(*call, pointer);
    if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(parent)) return stays_inside(*cast);
    if (const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(parent))
      return stays_inside(*binary, pointer);
    if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(parent))
      return is_in_bounds(*element->getIdx(), element->getType()) && address_stays_inside(*element);
    if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(parent)) {
      if (unary->getOpcode() == clang::UO_Deref) return address_stays_inside(*unary);
      return unary->getOpcode() == clang::UO_LNot || pointee_.kind == Pointee::Kind::array;
    }
    if (llvm::isa<clang::ParenExpr, clang::ConditionalOperator, clang::FullExpr>(parent))
      return stays_inside(*parent);
    return llvm::isa<clang::MemberExpr, clang::AtomicExpr, clang::UnaryExprOrTypeTraitExpr>(parent) ||
           may_escape();
  }

  /// For the field itself, or a part of it: whether any pointer is made to it, and what becomes of that.
  bool address_stays_inside(const Expr& value) {
    const auto* parent = llvm::dyn_cast_or_null<Expr>(syntax_.parent_of(&value));
    if (parent == nullptr) return true;
    const auto* member = llvm::dyn_cast<clang::MemberExpr>(parent);
    if (llvm::isa<clang::ParenExpr>(parent) || (member != nullptr && !member->isArrow()))
      return address_stays_inside(*parent);
    if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(parent))
      return unary->getOpcode() != clang::UO_AddrOf || stays_inside(*unary);
    if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(parent)) {
      if (cast->getCastKind() == clang::CK_LValueBitCast) return size_of(cast->getType()) <= pointee_.size;
      return cast->getCastKind() != clang::CK_ArrayToPointerDecay || stays_inside(*cast);
    }
    // An array is passed to an undeclared function as it is.
    return !value.getType()->isArrayType() || !as_call(parent) || stays_inside(value);
  }

 private:
  [[nodiscard]] bool is_one_value() const {
    return pointee_.kind == Pointee::Kind::scalar || pointee_.kind == Pointee::Kind::record;
  }
  /// To code that we do not see. An array, a struct or an object is passed around as a matter of course.
  [[nodiscard]] bool may_escape() const {
    return pointee_.kind != Pointee::Kind::scalar && !pointee_.has_twin;
  }

  [[nodiscard]] std::uint64_t size_of(clang::QualType type) const {
    if (type.isNull() || type->isIncompleteType() || type->isDependentType() || !type->isConstantSizeType())
      return 0;
    return static_cast<std::uint64_t>(context_.getTypeSizeInChars(type).getQuantity());
  }

  [[nodiscard]] std::optional<std::uint64_t> constant(const Expr& number) const {
    Expr::EvalResult result;
    if (number.isValueDependent() || !number.EvaluateAsInt(result, context_)) return std::nullopt;
    return result.Val.getInt().isNegative() ? UINT32_MAX : result.Val.getInt().getLimitedValue(UINT32_MAX);
  }

  [[nodiscard]] bool is_in_bounds(const Expr& index, clang::QualType element) const {
    const std::optional<std::uint64_t> steps = constant(index);
    if (!steps) return pointee_.kind == Pointee::Kind::array;
    return *steps * std::max<std::uint64_t>(size_of(element), 1) < pointee_.size;
  }

  bool stays_inside(const clang::VarDecl& variable) {
    if (!variable.isLocalVarDeclOrParm() && !may_escape()) return false;
    constexpr std::size_t most_variables = 64;
    if (!followed_.insert(&variable).second) return true;
    return followed_.size() <= most_variables &&
           std::ranges::all_of(syntax_.references.lookup(&variable),
                               [this](const Expr* use) { return stays_inside(*use); });
  }

  bool stays_inside(const clang::CastExpr& cast) {
    const clang::QualType type = cast.getType();
    if (type->isBooleanType() || type->isVoidType() || type->isObjCRetainableType()) return true;
    // A number that is made from an object is its hash; one that is made from a field's address is its
    // offset.
    if (type->isIntegerType() && pointee_.kind != Pointee::Kind::object) return false;
    const bool is_retyped =
        cast.getCastKind() == clang::CK_BitCast || cast.getCastKind() == clang::CK_IntegralToPointer;
    return (!is_retyped || size_of(type->getPointeeType()) <= pointee_.size) &&
           stays_inside(static_cast<const Expr&>(cast));
  }

  bool stays_inside(const clang::BinaryOperator& operation, const Expr& pointer) {
    const bool is_left = operation.getLHS() == &pointer;
    const Expr& other = *(is_left ? operation.getRHS() : operation.getLHS());
    if (operation.isEqualityOp() || operation.isLogicalOp()) return true;
    if (operation.getOpcode() == clang::BO_Assign) {
      const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&other);
      const auto* variable = name != nullptr ? llvm::dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
      return is_left || (variable != nullptr ? stays_inside(*variable) : may_escape());
    }
    if (pointee_.kind == Pointee::Kind::object)
      return !operation.isAdditiveOp() && !operation.isCompoundAssignmentOp();
    if (pointee_.kind != Pointee::Kind::array) return false;
    if (other.getType()->isPointerType())
      return !llvm::isa<clang::MemberExpr, clang::ObjCIvarRefExpr>(other.IgnoreParenCasts()) ||
             !other.IgnoreParenCasts()->getType()->isArrayType();
    // One past the end is still the array's own.
    const std::uint64_t reach = constant(other).value_or(0) * size_of(pointer.getType()->getPointeeType());
    return reach <= pointee_.size && stays_inside(static_cast<const Expr&>(operation));
  }

  bool stays_inside(const Call& call, const Expr& pointer) {
    const clang::ParmVarDecl* parameter = call.parameter_for(&pointer);
    if (parameter != nullptr && call.callee->hasBody()) return stays_inside(*parameter);
    if (takes_single_values(call.name)) return true;
    const auto* function = llvm::dyn_cast_or_null<clang::FunctionDecl>(call.callee);
    const bool is_library = call.callee == nullptr
                                ? !call.name.empty()
                                : call.callee->isImplicit() ||
                                      inspection_.is_system(call.callee->getLocation()) ||
                                      (function != nullptr && function->getBuiltinID() != 0);
    if (pointee_.kind == Pointee::Kind::object)
      return function == nullptr || function->getBuiltinID() == 0 || function->isVariadic();
    if (!is_library && !may_escape()) return false;
    return length_fits(call, pointer);
  }

  /// The last number among a call's arguments is taken for a length in bytes.
  [[nodiscard]] bool length_fits(const Call& call, const Expr& pointer) const {
    std::vector<const Expr*> numbers;
    std::ranges::copy_if(call.arguments, std::back_inserter(numbers),
                         [](const Expr* argument) { return argument->getType()->isIntegerType(); });
    const clang::QualType target = pointer.getType()->getPointeeType();
    const bool takes_bytes = call.callee == nullptr || call.callee->isImplicit() || target.isNull() ||
                             target->isVoidType() || target->isCharType();
    const bool is_format = llvm::StringRef(call.name).contains("printf");
    if (numbers.empty() || !takes_bytes || is_format) return !pointee_.has_twin;
    std::optional<std::uint64_t> length = constant(*numbers.back());
    if (length && numbers.size() > 1 && (call.name == "fread" || call.name == "fwrite"))
      *length *= constant(*numbers.front()).value_or(UINT32_MAX);
    if (!length) return pointee_.kind == Pointee::Kind::array;
    // A count of 1, as in glUniform3fv, is no length in bytes.
    return pointee_.has_twin ? *length == pointee_.size : *length <= pointee_.size;
  }

  const Inspection& inspection_;
  const Syntax& syntax_;
  const clang::ASTContext& context_;
  Pointee pointee_;
  llvm::DenseSet<const clang::VarDecl*> followed_;
};

Pointee pointee_of(const clang::FieldDecl& field, const clang::ASTContext& context) {
  const clang::QualType type = field.getType();
  const auto* next = llvm::dyn_cast_or_null<clang::FieldDecl>(field.getNextDeclInContext());
  if (type->isIncompleteArrayType()) return {Pointee::Kind::array, UINT64_MAX};
  const auto size = static_cast<std::uint64_t>(context.getTypeSizeInChars(type).getQuantity());
  // A trailing array stays last, so what lies after it does too.
  if (type->isArrayType()) return {Pointee::Kind::array, next != nullptr ? size : UINT64_MAX};
  return {type->isRecordType() ? Pointee::Kind::record : Pointee::Kind::scalar, size,
          next != nullptr && !type->isObjCRetainableType() && context.hasSameType(type, next->getType())};
}

void check_field(Inspection& inspection, const Expr& access, const clang::ValueDecl* member) {
  const auto* field = llvm::dyn_cast<clang::FieldDecl>(member);
  if (field == nullptr || field->isInvalidDecl()) return;
  const auto* ivar = llvm::dyn_cast<clang::ObjCIvarDecl>(field);
  const SubjectSet owners = inspection.named_by(
      ivar != nullptr ? static_cast<const clang::Decl*>(ivar->getContainingInterface()) : field->getParent());
  if (owners.empty() || field->getType()->isDependentType()) return;
  if (!PointerFollower(inspection, pointee_of(*field, inspection.parse.context)).address_stays_inside(access))
    inspection.report(owners, "the address of " + field->getNameAsString(), access.getExprLoc());
}

void check_object(Inspection& inspection, const clang::CastExpr& cast) {
  const auto* object = cast.getSubExpr()->getType()->getAsObjCInterfacePointerType();
  const clang::QualType type = cast.getType();
  if (object == nullptr || type->isObjCRetainableType() || !(type->isPointerType() || type->isIntegerType()))
    return;
  SubjectSet classes;
  for (const clang::ObjCInterfaceDecl* above = object->getInterfaceDecl(); above != nullptr;
       above = above->hasDefinition() ? above->getSuperClass() : nullptr)
    classes.merge(inspection.named_by(above));
  const bool has_bytes = type->isPointerType() && !type->getPointeeType()->isIncompleteType();
  if (!classes.empty() &&
      (has_bytes || !PointerFollower(inspection, {}).stays_inside(static_cast<const Expr&>(cast))))
    inspection.report(classes, "the cast", cast.getBeginLoc());
}

}  // namespace

void check_addresses(Inspection& inspection) {
  for (const clang::Stmt* statement : inspection.syntax.statements) {
    if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(statement))
      check_field(inspection, *member, member->getMemberDecl());
    if (const auto* ivar = llvm::dyn_cast<clang::ObjCIvarRefExpr>(statement))
      check_field(inspection, *ivar, ivar->getDecl());
    if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(statement)) check_object(inspection, *cast);
  }
}

}  // namespace ivarfit::fix
