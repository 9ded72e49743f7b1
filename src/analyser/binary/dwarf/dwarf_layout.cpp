#include "binary/dwarf/dwarf_layout.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/DebugInfo/DIContext.h>
#include <llvm/DebugInfo/DWARF/DWARFFormValue.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <array>
#include <bit>

#include "binary/bytes.h"
#include "binary/dwarf/dwarf_shape.h"
#include "binary/limits.h"

namespace ivarfit::binary {

namespace dw = llvm::dwarf;

namespace {

constexpr std::uint64_t largest_record = 1ULL << 38;
/// A report spells a nested record out wherever it is used, which could double its length at every level.
constexpr std::uint64_t most_nested_fields = 512;

std::uint32_t alignment_for(std::uint64_t size) {
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(size == 0 ? 1 : size & (0 - size), 1U << 28));
}

std::uint64_t member_offset(Die member) {
  const std::optional<llvm::DWARFFormValue> location = member.find(dw::DW_AT_data_member_location);
  if (!location) return 0;
  if (location->isFormClass(llvm::DWARFFormValue::FC_Constant))
    return number_of(member, dw::DW_AT_data_member_location).value_or(0);
  const Bytes expression(llvm::toStringRef(location->getAsBlock().value_or(std::nullopt)),
                         "a DWARF expression");
  if (expression.read<std::uint8_t>(0) != dw::DW_OP_plus_uconst) throw Error("a member has no fixed offset");
  std::uint64_t next = 1;
  return expression.uleb(next);
}

void place_bits(Die member, std::uint64_t width, Field& field) {
  std::uint64_t bit = field.offset * 8;
  if (const auto from_start = number_of(member, dw::DW_AT_data_bit_offset)) {
    bit = *from_start;
  } else if (const auto from_top = number_of(member, dw::DW_AT_bit_offset)) {
    // Before DWARF 4, bits count down from the top of a storage unit.
    bit += number_of(member, dw::DW_AT_byte_size).value_or(field.size) * 8 - *from_top - width;
  }
  field.offset = bit / 8;
  field.bits = Bits{static_cast<std::uint16_t>(bit % 8), static_cast<std::uint16_t>(width)};
}

/// A base lends its tail padding to what follows, and a field of unknown size is taken to reach the next.
void fit_to_neighbours(Type& record) {
  std::uint64_t next = record.compiled.instance_size;
  for (Field& field : llvm::reverse(record.fields)) {
    const std::uint64_t room =
        record.kind == Kind::union_type ? record.compiled.instance_size : next - std::min(next, field.offset);
    if (field.unsized) field.size = room;
    if (field.origin == Origin::base) field.size = std::min(field.size, room);
    if (field.size != 0) next = std::min(next, field.offset);
  }
}

/// DWARF does not mention packing. It shows where an offset or the size breaks an alignment.
void infer_packing(Type& record) {
  std::uint32_t cap = record.as_value.alignment;
  for (const Field& field : record.fields) {
    if (!field.bits && field.offset % field.alignment != 0) cap = std::min(cap, alignment_for(field.offset));
  }
  if (record.compiled.instance_size % cap != 0) cap = alignment_for(record.compiled.instance_size);
  if (cap == record.as_value.alignment) return;
  record.as_value.alignment = cap;
  record.packing.max_alignment = cap;
  record.notes.push_back(
      {codes::incomplete_debug_info,
       "it is packed, and DWARF does not say how; its alignment is the largest that fits"});
  for (Field& field : record.fields) {
    if (field.alignment > cap) field.natural_alignment = std::exchange(field.alignment, cap);
  }
}

/// DWARF gives no offset for a virtual base, so one field stands for them all, after the last member.
void add_virtual_bases(Type& record) {
  std::uint64_t end = 0;
  for (const Field& field : record.fields) end = std::max(end, field.offset + field.extent());
  if (end >= record.compiled.instance_size) return;
  record.fields.push_back({.name = "(virtual bases)",
                           .type = "…",
                           .offset = end,
                           .size = record.compiled.instance_size - end,
                           .origin = Origin::virtual_base});
  record.notes.push_back(
      {codes::incomplete_debug_info,
       "DWARF does not place virtual bases, so their bytes include any padding around them"});
}

}  // namespace

bool is_system_file(std::string_view path) {
  constexpr std::array<std::string_view, 7> marks{
      ".sdk/", ".xctoolchain/", "/usr/include/", "/usr/lib/", "/lib/clang/", "/include/c++/", "<built-in>"};
  return path.empty() || std::ranges::any_of(marks, [path](std::string_view mark) {
           return path.find(mark) != std::string_view::npos;
         });
}

Location DwarfLayouts::location_of(Die die) {
  const std::optional<std::uint64_t> file = number_of(die, dw::DW_AT_decl_file);
  if (!file) return {};
  const auto [entry, is_new] = files_.try_emplace({die.getDwarfUnit(), *file});
  if (is_new) {
    llvm::SmallString<256> path(
        die.getDeclFile(llvm::DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath));
    llvm::sys::path::remove_dots(path, true);
    entry->second = std::string_view(path.str());
  }
  return {entry->second, static_cast<std::uint32_t>(number_of(die, dw::DW_AT_decl_line).value_or(0))};
}

std::uint32_t DwarfLayouts::scalar_alignment(std::uint64_t size) const {
  const bool eight_at_four = target_.arch == Arch::i386 || (target_.arch == Arch::armv7 && !is_elf_);
  return size == 8 && eight_at_four ? 4 : std::min(alignment_for(size), 16U);
}

DwarfLayouts::Measure DwarfLayouts::measure(Die type, unsigned depth) {
  if (!type) return {};
  if (depth > limits::nesting) throw Error("a type is nested deeper than the limit of {}", limits::nesting);
  if (const auto known = measures_.find(type.getDebugInfoEntry()); known != measures_.end())
    return known->second;
  Measure result = measure_anew(type, depth + 1);
  if (const auto stated = number_of(type, dw::DW_AT_alignment); stated && !is_record(type))
    result.alignment = alignment_for(*stated);
  if (result.size > largest_record) throw Error("a type claims {} bytes", *result.size);
  return measures_[type.getDebugInfoEntry()] = result;
}

DwarfLayouts::Measure DwarfLayouts::measure_anew(Die type, unsigned depth) {
  const std::optional<std::uint64_t> size = number_of(type, dw::DW_AT_byte_size);
  const std::uint32_t word = target_.word_size();
  if (is_record(type) && is_declaration(type)) {
    const auto definition = definitions_.find(qualified_name_of(type));
    if (definition != definitions_.end()) return measure(definition->second, depth);
    return {.size = size};
  }
  if (is_record(type)) return measure_record(type, depth);
  switch (type.getTag()) {
    case dw::DW_TAG_array_type: return measure_array(type, depth);
    case dw::DW_TAG_pointer_type:
    case dw::DW_TAG_reference_type:
    case dw::DW_TAG_rvalue_reference_type:
    case dw::DW_TAG_unspecified_type: return {word, word};
    case dw::DW_TAG_ptr_to_member_type:
      return {type_of(type) && type_of(type).getTag() == dw::DW_TAG_subroutine_type ? 2 * word : word, word};
    case dw::DW_TAG_base_type: {
      const std::uint64_t encoding = number_of(type, dw::DW_AT_encoding).value_or(0);
      return {size, scalar_alignment(size.value_or(1) / (encoding == dw::DW_ATE_complex_float ? 2 : 1)),
              encoding == dw::DW_ATE_boolean ? Value::boolean : Value::other};
    }
    case dw::DW_TAG_enumeration_type: {
      const std::optional<std::uint64_t> width = size ? size : measure(type_of(type), depth).size;
      return {width, scalar_alignment(width.value_or(1)), Value::enumeration};
    }
    case dw::DW_TAG_atomic_type: {
      // Clang widens a small atomic to a power of two, and aligns it to that.
      const Measure value = measure(type_of(type), depth);
      if (!value.size || *value.size > 2 * word) return {value.size, value.alignment};
      return {std::bit_ceil(*value.size), static_cast<std::uint32_t>(std::bit_ceil(*value.size))};
    }
    default: return measure(type_of(type), depth);
  }
}

DwarfLayouts::Measure DwarfLayouts::measure_array(Die array, unsigned depth) {
  const Measure element = measure(type_of(array), depth);
  Measure result{element.size, element.alignment};
  for (const Die dimension : array.children()) {
    const std::optional<std::uint64_t> length = length_of(dimension);
    if (!length) result.value = Value::flexible_array;
    if (result.size) result.size = llvm::SaturatingMultiply(*result.size, length.value_or(0));
  }
  if (const auto stated = number_of(array, dw::DW_AT_byte_size)) result.size = stated;
  if (array.find(dw::DW_AT_GNU_vector) && result.size) {
    const std::uint32_t largest = is_elf_ && target_.is_intel() ? 64 : 16;
    result.alignment = std::min(alignment_for(*result.size), largest);
  }
  return result;
}

Field DwarfLayouts::field_of(Die member, const Measure& type) {
  Field field{.name = short_name_of(member),
              .type = spelling_of(type_of(member)),
              .shape = shape_of(type_of(member)),
              .offset = member_offset(member),
              .size = type.size.value_or(0),
              .alignment = type.alignment,
              .value = type.value,
              .unsized = !type.size,
              .location = location_of(member)};
  if (const auto stated = number_of(member, dw::DW_AT_alignment);
      stated && alignment_for(*stated) > field.alignment) {
    field.natural_alignment = field.alignment;
    field.alignment = field.requested_alignment = alignment_for(*stated);
  }
  if (const auto width = number_of(member, dw::DW_AT_bit_size)) place_bits(member, *width, field);
  if (member.getTag() == dw::DW_TAG_inheritance) {
    field.origin = Origin::base;
    field.name = field.type;
    if (type.record) {
      // Only the bytes up to its last member are its own.
      field.size = 0;
      for (const Field& inner : type.record->fields) {
        if (inner.origin != Origin::virtual_base)
          field.size = std::max(field.size, inner.offset + inner.extent());
      }
    }
  } else if (field.name.starts_with("_vptr")) {
    field.origin = Origin::vtable_pointer;
    field.name = "(vtable pointer)";
    field.type = "void *";
    field.shape = {Form::pointer};
  }
  return field;
}

DwarfLayouts::Measure DwarfLayouts::measure_record(Die record, unsigned depth) {
  Type layout{.name = qualified_name_of(record),
              .kind = record.getTag() == dw::DW_TAG_union_type ? Kind::union_type : Kind::structure,
              .location = location_of(record),
              .compiled = {.instance_size = number_of(record, dw::DW_AT_byte_size).value_or(0)}};
  Measure result{layout.compiled.instance_size};
  for (const Die member : record.children()) {
    const bool is_base = member.getTag() == dw::DW_TAG_inheritance;
    if (!is_base && (member.getTag() != dw::DW_TAG_member || is_declaration(member))) continue;
    const Measure type = measure(type_of(member), depth);
    const bool is_virtual = is_base && member.find(dw::DW_AT_virtuality);
    result.has_virtual_base |= is_virtual || (is_base && type.has_virtual_base);
    layout.as_value.alignment = std::max(layout.as_value.alignment, type.alignment);
    if (is_virtual) continue;

    Field& field = layout.fields.emplace_back(field_of(member, type));
    if (field.offset > *result.size ||
        (!is_base && field.extent() > std::max<std::uint64_t>(*result.size, 1) - field.offset))
      throw Error("its member {} lies outside its {} bytes", field.name, *result.size);
    layout.as_value.alignment = std::max(layout.as_value.alignment, field.alignment);
    if (field.unsized) {
      layout.add_doubt({Certainty::assumed, codes::declared_only,
                        fmt::format("the DWARF only declares {}, which is taken to fill its gap", field.type),
                        "build with -fstandalone-debug and without -gmodules, or pass the dSYM"});
    }
    const bool own =
        type.record && (type.record->name.empty() || !is_system_file(type.record->location.file) ||
                        type.record->name.find("::") == std::string_view::npos);
    if (own && !is_base && result.weight + type.weight <= most_nested_fields) {
      field.record = type.record;
      result.weight += type.weight;
    }
    ++result.weight;
  }
  fit_to_neighbours(layout);
  infer_packing(layout);
  if (result.has_virtual_base) add_virtual_bases(layout);
  if (const auto stated = number_of(record, dw::DW_AT_alignment);
      stated && alignment_for(*stated) > layout.as_value.alignment)
    layout.as_value.alignment = layout.packing.requested_alignment = alignment_for(*stated);
  result.alignment = layout.as_value.alignment;
  layout.provenance = Provenance::dwarf;
  result.record = std::make_shared<const Type>(std::move(layout));
  return result;
}

}  // namespace ivarfit::binary
