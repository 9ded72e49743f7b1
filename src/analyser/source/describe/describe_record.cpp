#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/RecordLayout.h>

#include <algorithm>
#include <bit>

#include "layout/placement.h"
#include "source/describe/describe.h"
#include "source/describe/shape.h"
#include "source/frontend/locator.h"
#include "source/sdk/stand_in_audit.h"

namespace ivarfit::source {
namespace {

std::uint64_t to_bytes(clang::CharUnits units) { return static_cast<std::uint64_t>(units.getQuantity()); }

clang::PrintingPolicy plain_printing(const clang::ASTContext& context) {
  clang::PrintingPolicy policy = context.getPrintingPolicy();
  policy.SuppressStrongLifetime = true;
  policy.AnonymousTagLocations = false;
  return policy;
}

std::string spelling_of(clang::QualType type, const clang::ASTContext& context) {
  clang::AttributedType::stripOuterNullability(type);
  std::string text = type.getAsString(plain_printing(context));
  for (const std::string_view noise : {" _Nonnull", " _Nullable", "__strong ", "_of_the_sdk"}) {
    for (std::size_t at = text.find(noise); at != std::string::npos; at = text.find(noise))
      text.erase(at, noise.size());
  }
  return text;
}

bool is_boolean(clang::QualType type) {
  for (const auto* alias = type->getAs<clang::TypedefType>(); alias != nullptr;
       alias = alias->desugar()->getAs<clang::TypedefType>()) {
    if (alias->getDecl()->getName() == "BOOL") return true;
  }
  return type->isBooleanType();
}

void classify_value(Field& field, clang::QualType type, const clang::ASTContext& context, TypeAudit& types) {
  const clang::CXXRecordDecl* object = context.getBaseElementType(type)->getAsCXXRecordDecl();
  if (type->isIncompleteArrayType()) {
    field.value = Value::flexible_array;
  } else if (is_boolean(type)) {
    field.value = Value::boolean;
  } else if (const auto* enumeration = type->getAs<clang::EnumType>()) {
    field.value = Value::enumeration;
    const clang::EnumDecl* values = enumeration->getDecl()->getDefinition();
    if (values == nullptr || values->decls_empty() || !types.of_enumerators(*values).doubts.empty()) return;
    const unsigned sign = values->getNumNegativeBits() != 0 ? 1 : 0;
    const unsigned bits = std::max({values->getNumPositiveBits() + sign, values->getNumNegativeBits(), 8U});
    field.narrowest_size = static_cast<std::uint8_t>(std::bit_ceil(bits) / 8);
  } else if (object != nullptr && object->hasDefinition() && !object->isTrivial()) {
    field.value = Value::constructed;
  }
}

/// Describes records and those nested in them. Nesting can double the members at each level, hence a budget.
class RecordDescriber {
 public:
  RecordDescriber(const Parse& parse, TypeAudit& types)
      : parse_(parse), context_(parse.context), types_(types) {}

  Field field_of(const clang::FieldDecl& declaration, const Packing& packing) {
    const clang::QualType type = declaration.getType();
    const bool sized = !type->isDependentType() && !type->isVariablyModifiedType() &&
                       !type->getBaseElementTypeUnsafe()->isIncompleteType();
    const clang::TypeInfoChars measure =
        sized ? context_.getTypeInfoInChars(type) : context_.getTypeInfoInChars(context_.CharTy);
    Field field{.name = std::string_view(declaration.getName()),
                .type = spelling_of(type, context_),
                .shape = shape_of(type, parse_),
                .size = sized && !declaration.isInvalidDecl() && declaration.isZeroSize(context_)
                            ? 0
                            : to_bytes(measure.Width),
                .alignment = static_cast<std::uint32_t>(to_bytes(measure.Align)),
                .requested_alignment = declaration.getMaxAlignment() / 8,
                .packed = declaration.hasAttr<clang::PackedAttr>(),
                .unsized = !sized,
                .location = parse_.locator.locate(declaration.getLocation())};
    if (declaration.isBitField() && !declaration.getBitWidth()->isValueDependent()) {
      field.bits = {0, static_cast<std::uint16_t>(declaration.getBitWidthValue(context_))};
    } else if (const std::uint32_t effective = effective_alignment(field, packing);
               effective != field.alignment) {
      field.natural_alignment = std::exchange(field.alignment, effective);
    }
    classify_value(field, type, context_, types_);
    field.record = nested(type->getAsRecordDecl());
    return field;
  }

  Type layout_of(const clang::RecordDecl& record) {
    Type type{.name = listed_name(record),
              .kind = record.isUnion() ? Kind::union_type : Kind::structure,
              .packing = packing_of(record)};
    for (const clang::FieldDecl* field : record.fields())
      type.fields.push_back(field_of(*field, type.packing));
    if (record.isInvalidDecl()) {
      lay_out(type, parse_.unit.target);
      return type;
    }
    const clang::ASTRecordLayout& layout = context_.getASTRecordLayout(&record);
    for (unsigned index = 0; index < type.fields.size(); ++index)
      set_bit_offset(type.fields[index], layout.getFieldOffset(index));
    type.compiled.instance_size = to_bytes(layout.getSize());
    type.as_value.alignment = static_cast<std::uint32_t>(to_bytes(layout.getAlignment()));
    if (const auto* object = llvm::dyn_cast<clang::CXXRecordDecl>(&record)) add_bases(*object, layout, type);
    return type;
  }

 private:
  std::shared_ptr<const Type> nested(const clang::RecordDecl* declaration) {
    const clang::RecordDecl* record = declaration != nullptr ? declaration->getDefinition() : nullptr;
    if (record == nullptr || record->isInvalidDecl() || depth_ >= 8) return nullptr;
    if (parse_.locator.file_of(record->getLocation()) == guesses_path ||
        (parse_.locator.is_virtual(record->getLocation()) && has_made_up_members(*record)))
      return nullptr;
    budget_ -= 1 + std::distance(record->field_begin(), record->field_end());
    if (budget_ < 0) return nullptr;
    ++depth_;
    auto type = std::make_shared<const Type>(layout_of(*record));
    --depth_;
    return type;
  }

  void add_bases(const clang::CXXRecordDecl& record, const clang::ASTRecordLayout& layout, Type& type) {
    std::vector<Field> hidden;
    const std::uint32_t word = parse_.unit.target.word_size();
    if (record.isDynamicClass() && layout.getPrimaryBase() == nullptr) {
      hidden.push_back({.name = "(vtable)",
                        .type = "void **",
                        .shape = {Form::pointer},
                        .size = word,
                        .alignment = word,
                        .origin = Origin::vtable_pointer});
    }
    const auto add = [&](const clang::CXXBaseSpecifier& specifier, bool is_virtual) {
      const clang::CXXRecordDecl& base = *specifier.getType()->getAsCXXRecordDecl();
      const clang::ASTRecordLayout& own = context_.getASTRecordLayout(&base);
      Field field{.name = base.getNameAsString(),
                  .type = spelling_of(specifier.getType(), context_),
                  .offset = to_bytes(is_virtual ? layout.getVBaseClassOffset(&base)
                                                : layout.getBaseClassOffset(&base)),
                  .size = base.isEmpty() ? 0 : to_bytes(own.getNonVirtualSize()),
                  .alignment = static_cast<std::uint32_t>(to_bytes(own.getNonVirtualAlignment())),
                  .origin = is_virtual ? Origin::virtual_base : Origin::base,
                  .location = parse_.locator.locate(specifier.getBeginLoc())};
      if (const auto members = base.getNumVBases() == 0 ? nested(&base) : nullptr) {
        // The derived class may use its tail padding.
        Type trimmed = *members;
        trimmed.compiled.instance_size = field.size;
        field.record = std::make_shared<const Type>(std::move(trimmed));
      }
      hidden.push_back(std::move(field));
    };
    for (const clang::CXXBaseSpecifier& base : record.bases()) {
      if (!base.isVirtual()) add(base, false);
    }
    for (const clang::CXXBaseSpecifier& base : record.vbases()) add(base, true);
    if (hidden.empty()) return;
    type.fields.insert(type.fields.begin(), hidden.begin(), hidden.end());
    std::ranges::stable_sort(type.fields, {}, &Field::offset);
  }

  const Parse& parse_;
  clang::ASTContext& context_;
  TypeAudit& types_;
  std::ptrdiff_t budget_ = 1024;
  unsigned depth_ = 0;
};

}  // namespace

void set_bit_offset(Field& field, std::uint64_t bit_offset) {
  field.offset = bit_offset / 8;
  if (field.bits) field.bits->first = static_cast<std::uint16_t>(bit_offset % 8);
}

Packing packing_of(const clang::Decl& declaration) {
  const auto* pragma = declaration.getAttr<clang::MaxFieldAlignmentAttr>();
  return {declaration.hasAttr<clang::PackedAttr>(),
          pragma != nullptr ? pragma->getAlignment() / 8 : declaration.getLangOpts().PackStruct,
          declaration.getMaxAlignment() / 8};
}

std::string listed_name(const clang::RecordDecl& record) {
  const auto* object = llvm::dyn_cast<clang::CXXRecordDecl>(&record);
  if (record.isDependentType() || (object != nullptr && object->getTemplateInstantiationPattern() != nullptr))
    return {};
  const clang::NamedDecl* named = record.getIdentifier() != nullptr
                                      ? static_cast<const clang::NamedDecl*>(&record)
                                      : record.getTypedefNameForAnonDecl();
  if (named == nullptr) return {};
  clang::PrintingPolicy policy = plain_printing(record.getASTContext());
  policy.SuppressUnwrittenScope = true;
  std::string name;
  llvm::raw_string_ostream out(name);
  named->getNameForDiagnostic(out, policy,
                              object != nullptr && record.getParentFunctionOrMethod() == nullptr);
  return name;
}

void attach(Findings findings, Type& type) {
  constexpr std::size_t most_doubts = 6;
  std::ranges::stable_sort(findings.doubts, std::greater(), &Doubt::level);
  for (Doubt& doubt : findings.doubts) {
    if (doubt.location.file.empty()) doubt.location = type.location;
  }
  findings.doubts.resize(std::min(findings.doubts.size(), most_doubts));
  type.doubts = std::move(findings.doubts);
  type.notes = std::move(findings.notes);
}

Field describe_field(const clang::FieldDecl& field, const Packing& packing, const Parse& parse,
                     TypeAudit& types) {
  return RecordDescriber(parse, types).field_of(field, packing);
}

Type describe_record(const clang::RecordDecl& record, const Parse& parse, TypeAudit& types) {
  Type type = RecordDescriber(parse, types).layout_of(record);
  type.location = parse.locator.locate(record.getLocation());
  attach(types.of_record(record), type);
  if (type.certainty() != Certainty::unknown) return type;
  for (const clang::FieldDecl* declaration : record.fields()) {
    const auto field =
        std::ranges::find(type.fields, parse.locator.locate(declaration->getLocation()), &Field::location);
    if (field != type.fields.end() &&
        (declaration->isInvalidDecl() || types.of_field(*declaration).has_unknown()))
      field->unsized = true;
  }
  return type;
}

}  // namespace ivarfit::source
