#include "binary/dwarf/dwarf_gaps.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "model/codes.h"

namespace ivarfit::binary {
namespace {

/// Returns false if no bytes follow the last member.
bool fill_tail(Type& record, Atom name) {
  std::uint64_t end = 0;
  for (const Field& field : record.fields) end = std::max(end, field.offset + field.extent());
  if (end >= record.compiled.instance_size) return false;
  record.fields.push_back({.name = name,
                           .type = "…",
                           .offset = end,
                           .size = record.compiled.instance_size - end,
                           .origin = Origin::virtual_base});
  return true;
}

}  // namespace

std::uint32_t alignment_for(std::uint64_t size) {
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(size == 0 ? 1 : size & (0 - size), 1U << 28));
}

void shrink_overlapped(Type& record, std::span<const std::size_t> empty_members) {
  if (record.kind == Kind::union_type || empty_members.empty()) return;
  std::map<std::uint64_t, std::uint64_t> ends_by_start;
  for (const auto [index, field] : llvm::enumerate(record.fields)) {
    if (field.extent() != 0 && !std::ranges::binary_search(empty_members, index))
      ends_by_start.emplace(field.offset, field.offset + field.extent());
  }
  // Of two empty members at one offset, the later was marked, or it would have been given a byte of its own.
  for (const std::size_t index : empty_members) {
    Field& member = record.fields[index];
    const auto after = ends_by_start.lower_bound(member.offset + member.size);
    if (after != ends_by_start.begin() && std::prev(after)->second > member.offset) {
      member.size = 0;
    } else {
      ends_by_start.emplace(member.offset, member.offset + member.size);
    }
  }
}

void fit_to_neighbours(Type& record) {
  // Bases are listed as they were written, and the one with a vtable is placed first.
  std::ranges::stable_sort(record.fields, {}, [](const Field& field) {
    return std::tuple(field.offset, field.bits ? field.bits->first : 0,
                      field.origin != Origin::vtable_pointer);
  });
  std::uint64_t next = record.compiled.instance_size;
  for (Field& field : llvm::reverse(record.fields)) {
    const std::uint64_t room =
        record.kind == Kind::union_type ? record.compiled.instance_size : next - std::min(next, field.offset);
    if (field.unsized) field.size = room;
    if (field.origin == Origin::base) field.size = std::min(field.size, room);
    if (field.size != 0) next = std::min(next, field.offset);
  }
}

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

void add_virtual_bases(Type& record, std::uint32_t word_size) {
  // A virtual base that holds nothing but a vtable pointer goes first, and DWARF then lists neither.
  if (std::ranges::none_of(record.fields,
                           [](const Field& field) { return field.offset == 0 && field.size != 0; }))
    record.fields.insert(record.fields.begin(), vtable_pointer_field(word_size));
  if (!fill_tail(record, "(virtual bases)")) return;
  record.notes.push_back(
      {codes::incomplete_debug_info,
       "DWARF does not place virtual bases, so their bytes include any padding around them"});
}

void add_undescribed_tail(Type& record) { fill_tail(record, "(undescribed)"); }

Field vtable_pointer_field(std::uint32_t word_size) {
  return {.name = "(vtable)",
          .type = "void **",
          .shape = {Form::pointer},
          .size = word_size,
          .alignment = word_size,
          .origin = Origin::vtable_pointer};
}

}  // namespace ivarfit::binary
