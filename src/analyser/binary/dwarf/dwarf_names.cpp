#include "binary/dwarf/dwarf_names.h"

#include <llvm/DebugInfo/DWARF/DWARFFormValue.h>
#include <llvm/DebugInfo/DWARF/DWARFUnit.h>

#include "binary/limits.h"
#include "support/error.h"

namespace ivarfit::binary {

namespace dw = llvm::dwarf;

std::optional<std::uint64_t> number_of(Die die, dw::Attribute attribute) {
  const std::optional<llvm::DWARFFormValue> value = die.find(attribute);
  if (!value) return std::nullopt;
  if (value->getForm() == dw::DW_FORM_sdata) return static_cast<std::uint64_t>(*value->getAsSignedConstant());
  return value->getAsUnsignedConstant();
}

Die type_of(Die die) {
  const Die type = die.getAttributeValueAsReferencedDie(dw::DW_AT_type);
  return type && type.find(dw::DW_AT_signature) ? type.resolveTypeUnitReference() : type;
}

bool is_record(Die die) {
  const dw::Tag tag = die.getTag();
  return tag == dw::DW_TAG_structure_type || tag == dw::DW_TAG_class_type || tag == dw::DW_TAG_union_type;
}

bool is_declaration(Die die) { return die.find(dw::DW_AT_declaration).has_value(); }

std::string_view short_name_of(Die die) {
  return dw::toStringRef(die.find(dw::DW_AT_name)).take_front(limits::name_bytes);
}

std::string qualified_name_of(Die die) {
  std::string name(short_name_of(die));
  if (name.empty()) return name;
  // A record defined outside its class points to where it was declared.
  if (const Die declaration = die.getAttributeValueAsReferencedDie(dw::DW_AT_specification))
    die = declaration;
  for (Die scope = die.getParent(); scope && name.size() < limits::name_bytes; scope = scope.getParent()) {
    const bool is_inline = scope.find(dw::DW_AT_export_symbols).has_value();
    if (scope.getTag() != dw::DW_TAG_namespace && !is_record(scope)) break;
    if (!is_inline && !short_name_of(scope).empty()) name = fmt::format("{}::{}", short_name_of(scope), name);
  }
  return name;
}

std::optional<std::uint64_t> length_of(Die subrange) {
  std::optional<std::uint64_t> count = number_of(subrange, dw::DW_AT_count);
  if (const auto last = number_of(subrange, dw::DW_AT_upper_bound); last && !count) count = *last + 1;
  // Where size_t has 32 bits, GCC's last index of an empty array is all ones.
  if (count == 1ULL << 32 && subrange.getDwarfUnit()->getAddressByteSize() == 4) return 0;
  return count <= INT64_MAX ? count : std::nullopt;
}

std::string spelling_of(Die type, unsigned depth) {
  if (!type) return "void";
  if (depth > limits::nesting) throw Error("a type is nested deeper than the limit of {}", limits::nesting);
  const auto inner = [&] { return spelling_of(type_of(type), depth + 1); };
  const auto with_suffix = [&](std::string_view suffix) {
    const std::string pointee = inner();
    return fmt::format("{}{}{}", pointee, pointee.ends_with('*') ? "" : " ", suffix);
  };
  switch (type.getTag()) {
    case dw::DW_TAG_pointer_type: return with_suffix("*");
    case dw::DW_TAG_reference_type: return with_suffix("&");
    case dw::DW_TAG_rvalue_reference_type: return with_suffix("&&");
    case dw::DW_TAG_ptr_to_member_type: return with_suffix("::*");
    case dw::DW_TAG_const_type:
    case dw::DW_TAG_volatile_type: {
      const std::string qualifier = type.getTag() == dw::DW_TAG_const_type ? "const" : "volatile";
      const std::string base = inner();
      return base.ends_with('*') ? base + qualifier : qualifier + " " + base;
    }
    case dw::DW_TAG_atomic_type: return "_Atomic(" + inner() + ")";
    case dw::DW_TAG_subroutine_type: return "function";
    case dw::DW_TAG_array_type: {
      std::string text = inner();
      for (const Die dimension : type.children()) {
        const std::optional<std::uint64_t> length = length_of(dimension);
        if (text.size() < limits::name_bytes) text += length ? fmt::format("[{}]", *length) : "[]";
      }
      return text;
    }
    default: break;
  }
  std::string name = qualified_name_of(type);
  if (!name.empty()) return name;
  if (type.getTag() == dw::DW_TAG_enumeration_type) return "enum {…}";
  if (!is_record(type)) return inner();
  return type.getTag() == dw::DW_TAG_union_type ? "union {…}" : "struct {…}";
}

}  // namespace ivarfit::binary
