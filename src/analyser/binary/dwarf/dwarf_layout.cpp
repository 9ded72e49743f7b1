#include "binary/dwarf/dwarf_layout.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/DebugInfo/DIContext.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/DebugInfo/DWARF/DWARFFormValue.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <array>
#include <bit>

#include "binary/bytes.h"
#include "binary/dwarf/dwarf_gaps.h"
#include "binary/dwarf/dwarf_shape.h"
#include "binary/limits.h"

namespace ivarfit::binary {

namespace dw = llvm::dwarf;

namespace {

constexpr std::uint64_t largest_record = 1ULL << 38;
/// A report spells a nested record out wherever it is used, which could double its length at every level.
constexpr std::uint64_t most_nested_fields = 512;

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

/// As a base, only these bytes are its own.
std::uint64_t end_of_own_members(const Type& record) {
  std::uint64_t end = 0;
  for (const Field& field : record.fields) {
    if (field.origin != Origin::virtual_base) end = std::max(end, field.offset + field.extent());
  }
  return end;
}

bool is_from_gcc(Die die) {
  return dw::toStringRef(die.getDwarfUnit()->getUnitDIE().find(dw::DW_AT_producer)).starts_with("GNU");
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
  // LLVM's getDeclFile() knows neither skeletons nor the implicit constants that GCC writes.
  llvm::DWARFUnit* unit = is_new ? file_tables_.lookup(die.getDwarfUnit()) : nullptr;
  if (const auto* table = unit != nullptr ? unit->getContext().getLineTableForUnit(unit) : nullptr) {
    std::string name;
    table->getFileNameByIndex(*file, unit->getCompilationDir(),
                              llvm::DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath, name);
    llvm::SmallString<256> path(name);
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
      // Both compilers give a complex integer the first code that is left to vendors.
      const bool is_complex = encoding == dw::DW_ATE_complex_float || encoding == dw::DW_ATE_lo_user;
      return {size, scalar_alignment(size.value_or(1) / (is_complex ? 2 : 1)),
              encoding == dw::DW_ATE_boolean ? Value::boolean : Value::other};
    }
    case dw::DW_TAG_enumeration_type: {
      const std::optional<std::uint64_t> width = size ? size : measure(type_of(type), depth).size;
      return {width, scalar_alignment(width.value_or(1)), Value::enumeration};
    }
    case dw::DW_TAG_atomic_type: {
      // Clang widens a small atomic to a power of two, and aligns it to that. GCC widens nothing.
      const Measure value = measure(type_of(type), depth);
      if (!value.size || *value.size > 2 * word || (is_from_gcc(type) && !std::has_single_bit(*value.size)))
        return {value.size, value.alignment};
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
  if (short_name_of(member).starts_with("_vptr") && member.find(dw::DW_AT_artificial))
    return vtable_pointer_field(target_.word_size());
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
  if (member.getTag() != dw::DW_TAG_inheritance) return field;
  field.origin = Origin::base;
  field.name = field.type;
  if (type.record) {
    field.size = type.is_empty ? 0 : end_of_own_members(*type.record);
    field.alignment = type.alignment_as_base;
  }
  return field;
}

void DwarfLayouts::add_member(Die member, const Measure& type, Type& layout, Measure& whole) {
  Field& field = layout.fields.emplace_back(field_of(member, type));
  const bool is_base = field.origin == Origin::base;
  const std::uint64_t size = layout.compiled.instance_size;
  if (field.offset > size || (!is_base && field.extent() > std::max<std::uint64_t>(size, 1) - field.offset))
    throw Error("its member {} lies outside its {} bytes", field.name, size);
  whole.alignment_as_base = std::max(whole.alignment_as_base, field.alignment);
  if (field.unsized) {
    layout.add_doubt({Certainty::assumed, codes::declared_only,
                      fmt::format("the DWARF only declares {}, which is taken to fill its gap", field.type),
                      is_from_gcc(member)
                          ? "build with -femit-class-debug-always, or pass the linked program"
                          : "build with -fstandalone-debug and without -gmodules, or pass the dSYM"});
  }
  const bool own = type.record && (type.record->name.empty() || !is_system_file(type.record->location.file) ||
                                   type.record->name.find("::") == std::string_view::npos);
  if (own && !is_base && whole.weight + type.weight <= most_nested_fields) {
    field.record = type.record;
    whole.weight += type.weight;
  }
  ++whole.weight;
}

DwarfLayouts::Measure DwarfLayouts::measure_record(Die record, unsigned depth) {
  Type layout{.name = qualified_name_of(record),
              .kind = record.getTag() == dw::DW_TAG_union_type ? Kind::union_type : Kind::structure,
              .provenance = Provenance::dwarf,
              .location = location_of(record),
              .compiled = {.instance_size = number_of(record, dw::DW_AT_byte_size).value_or(0)}};
  Measure result{layout.compiled.instance_size};
  std::uint32_t& alignment = layout.as_value.alignment;
  std::vector<std::size_t> empty_members;
  std::vector<Doubt> inner_doubts;
  for (const Die member : record.children()) {
    const bool is_base = member.getTag() == dw::DW_TAG_inheritance;
    if (!is_base && (member.getTag() != dw::DW_TAG_member || is_declaration(member))) continue;
    const Measure type = measure(type_of(member), depth);
    const bool is_virtual = is_base && member.find(dw::DW_AT_virtuality);
    result.has_virtual_base |= is_virtual || (is_base && type.has_virtual_base);
    result.has_declared_base |= is_base && (!type.record || type.has_declared_base);
    alignment = std::max(alignment, type.alignment);
    if (type.record && inner_doubts.empty()) inner_doubts = type.record->doubts;
    if (is_virtual) continue;
    if (!is_base && type.is_empty) empty_members.push_back(layout.fields.size());
    add_member(member, type, layout, result);
  }
  if (result.has_virtual_base)
    result.alignment_as_base = std::max(result.alignment_as_base, target_.word_size());
  alignment = std::max(alignment, result.alignment_as_base);
  // What a member only declares cannot change its size, but may have aligned it more strictly.
  if (layout.doubts.empty() && (alignment < target_.word_size() || result.has_declared_base))
    layout.doubts = std::move(inner_doubts);

  shrink_overlapped(layout, empty_members);
  fit_to_neighbours(layout);
  infer_packing(layout);
  if (result.has_virtual_base) {
    add_virtual_bases(layout, target_.word_size());
  } else if (result.has_declared_base) {
    add_undescribed_tail(layout);
  }
  if (const auto stated = number_of(record, dw::DW_AT_alignment);
      stated && alignment_for(*stated) > alignment) {
    alignment = layout.packing.requested_alignment = alignment_for(*stated);
    if (!result.has_virtual_base) result.alignment_as_base = alignment;
  }
  result.alignment = alignment;
  result.alignment_as_base = std::min(result.alignment_as_base, alignment);
  result.is_empty = result.size != 0 && std::ranges::all_of(layout.fields, [](const Field& field) {
                      return field.size == 0 && !field.shape.is_array;
                    });
  result.record = std::make_shared<const Type>(std::move(layout));
  return result;
}

}  // namespace ivarfit::binary
