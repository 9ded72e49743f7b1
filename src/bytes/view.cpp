#include "bytes/view.h"

#include <algorithm>
#include <array>
#include <bit>

namespace ivarfit::object_bytes {
namespace {

/// The words of a large array would bury the ivars.
constexpr std::size_t most_bytes_as_words = 1024;

struct TableRow {
  /// Offset, size, raw bytes, type and name.
  std::array<std::string, 5> cells;
  /// It follows the last cell that is not empty.
  std::string rest;
};

void add_word_lines(const View& view, std::vector<std::string>& lines) {
  constexpr std::size_t bytes_per_line = 16;
  const std::size_t shown = std::min(view.bytes.size(), most_bytes_as_words);
  for (std::size_t offset = 0; offset < shown; offset += view.word_size) {
    if (offset % bytes_per_line == 0) lines.push_back(hex(view.address + offset) + ":");
    const auto word = view.bytes.subspan(offset, std::min<std::size_t>(view.word_size, shown - offset));
    lines.back() += " " + hex(integer_in(word), 2 * word.size());
  }
  if (shown < view.bytes.size())
    lines.push_back("and " + std::to_string(view.bytes.size() - shown) + " more bytes");
}

std::string bit_range_text(std::uint64_t field) {
  const std::string first = std::to_string(std::countr_zero(field));
  return std::has_single_bit(field) ? "bit " + first
                                    : "bits " + first + "-" + std::to_string(63 - std::countl_zero(field));
}

class Table {
 public:
  explicit Table(const View& view) : view_(view) {
    rows_.push_back({{"offset", "size", "bytes", "type", "name"}, "value"});
    if (view.isa) add_isa(*view.isa);
    for (const Member& member : view.members) {
      add_gap(member.offset, "░░░░ hole");
      add_member(member);
    }
    add_gap(view.size, "░░░░ tail padding");
    add_end("the object ends", view.size);
    if (view.malloc_size > end_) {
      add_gap(view.malloc_size, "···· allocator slack");
      add_end("the block ends", view.malloc_size);
    }
    add_gap(view.bytes.size(), "not part of this object");
  }

  void append_to(std::vector<std::string>& lines) const {
    std::array<std::size_t, 5> widths{};
    for (const TableRow& row : rows_) {
      for (std::size_t column = 0; column < widths.size(); ++column) {
        widths[column] = std::max(widths[column], row.cells[column].size());
      }
    }
    for (const TableRow& row : rows_) {
      std::string line;
      // A row with no name runs on from the type's column.
      for (std::size_t column = 0; column < (row.cells.back().empty() ? 3 : widths.size()); ++column) {
        const std::string padding(widths[column] - row.cells[column].size(), ' ');
        line += "  " + (column < 3 ? padding + row.cells[column] : row.cells[column] + padding);
      }
      line += "  " + row.rest;
      lines.push_back(line.erase(line.find_last_not_of(' ') + 1));
    }
  }

 private:
  /// Absent if the dump stops before they end.
  std::optional<std::span<const std::uint8_t>> bytes_of(const Member& member) const {
    if (member.offset + member.size > view_.bytes.size()) return std::nullopt;
    return view_.bytes.subspan(member.offset, member.size);
  }

  void add_member(const Member& member) {
    const auto bytes = bytes_of(member);
    TableRow row{
        {std::to_string(member.offset), std::to_string(member.size), bytes ? raw_text(member, *bytes) : "",
         member.type, member.name.empty() ? "(anonymous)" : member.name},
        bytes ? value_text(member, *bytes) : "(past the end of the dump)"};
    if (member.bit_width != 0) {
      row.cells[0] += ":" + std::to_string(member.first_bit);
      row.cells[1] = std::to_string(member.bit_width) + (member.bit_width == 1 ? " bit" : " bits");
    }
    if (!member.remark.empty()) row.rest += "  " + member.remark;
    rows_.push_back(std::move(row));
    end_ = std::max(end_, member.offset + member.size);
  }

  void add_gap(std::uint64_t end, const char* label) {
    if (end <= end_) return;
    const Member gap{.offset = end_, .size = end - end_};
    const auto bytes = bytes_of(gap);
    rows_.push_back(
        {{std::to_string(gap.offset), std::to_string(gap.size), bytes ? raw_text(gap, *bytes) : ""}, label});
    end_ = end;
  }

  void add_end(const std::string& what, std::uint64_t offset) {
    rows_.push_back({{},
                     "──── " + what + " at " + hex(view_.address + offset) + ", after " +
                         std::to_string(offset) + " bytes"});
  }

  void add_isa(const IsaReading& isa) {
    const Member word{.name = "isa", .type = "Class", .size = view_.word_size, .reading = Reading::object};
    add_member(word);
    const auto bytes = bytes_of(word);
    if (!bytes) return;
    const std::uint64_t bits = integer_in(*bytes);
    const std::string named = isa.class_name.empty() ? "" : "  " + isa.class_name;
    if ((bits & sizing::isa_nonpointer) == 0) {
      rows_.back().rest = "raw: only the class pointer" + named;
    } else if (isa.layout == nullptr || !sizing::is_packed_isa(bits, *isa.layout)) {
      rows_.back().rest = "not a valid isa on this architecture";
    } else {
      rows_.back().rest = "packed, in the " + std::string(isa.layout->name) + " layout";
      add_isa_fields(bits, isa, named);
    }
  }

  void add_isa_fields(std::uint64_t bits, const IsaReading& isa, const std::string& class_name) {
    const sizing::IsaLayout& layout = *isa.layout;
    const auto number = [bits](std::uint64_t field) {
      return std::to_string(sizing::field_value(bits, field));
    };
    const std::uint64_t class_field = bits & layout.class_bits;
    std::string class_text = hex(class_field & isa.address_mask) + class_name;
    if ((class_field & ~isa.address_mask) != 0) class_text += ", without its signature";
    if (&layout == &sizing::indexed_isa) class_text = "index " + number(layout.class_bits);
    std::string count = number(layout.extra_rc);
    if ((bits & (layout.extra_rc | layout.has_sidetable_rc)) == 0) {
      count += "  (deallocating; or a retain count of 1, before iOS 14 and macOS 11)";
    }

    struct IsaField {
      std::uint64_t bits;
      const char* name;
      std::string value;
    };
    std::array<IsaField, 8> fields{{
        {sizing::isa_nonpointer, "nonpointer", "1"},
        {layout.has_assoc, "has_assoc", number(layout.has_assoc)},
        {layout.has_cxx_dtor, "has_cxx_dtor", number(layout.has_cxx_dtor)},
        {layout.class_bits, "class", class_text},
        {layout.magic, "magic", hex(layout.magic_value)},
        {layout.weakly_referenced, "weakly_referenced", number(layout.weakly_referenced)},
        {layout.has_sidetable_rc, "has_sidetable_rc", number(layout.has_sidetable_rc)},
        {layout.extra_rc, "extra_rc", count},
    }};
    std::ranges::sort(fields, {}, &IsaField::bits);
    for (const IsaField& field : fields) {
      if (field.bits == 0) continue;
      rows_.push_back(
          {{"", "", "", "  " + bit_range_text(field.bits), std::string("  ") + field.name}, field.value});
    }
  }

  const View& view_;
  std::vector<TableRow> rows_;
  std::uint64_t end_ = 0;
};

}  // namespace

std::vector<std::string> render(const View& view) {
  std::vector<std::string> lines{
      view.heading + " at " + hex(view.address) + " · " + (view.isa ? "class_getInstanceSize " : "sizeof ") +
      std::to_string(view.size) + " · malloc_size " + std::to_string(view.malloc_size)};
  add_word_lines(view, lines);
  lines.emplace_back();
  Table(view).append_to(lines);
  return lines;
}

}  // namespace ivarfit::object_bytes
