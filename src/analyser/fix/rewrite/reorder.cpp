#include "fix/rewrite/reorder.h"

#include <clang/Rewrite/Core/RewriteBuffer.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <map>

#include "fix/rewrite/field_list.h"
#include "support/error.h"

namespace ivarfit::fix {
namespace {

std::string_view slice_of(std::string_view text, TextRange range) {
  return text.substr(range.begin, range.end - range.begin);
}

/// A line break as this file writes it, and the indentation of the line that holds `offset`.
std::string new_line_like(llvm::StringRef text, std::size_t offset) {
  const llvm::StringRef line = text.drop_front(text.rfind('\n', offset) + 1);
  const bool crlf = line.split('\n').first.ends_with("\r");
  return (crlf ? "\r\n" : "\n") + line.take_front(line.find_first_not_of(" \t")).str();
}

/// Whether the fields of `int a, b;` stay, or move, side by side.
bool stays_whole(const FieldStatement& member, const Reordering& reordering) {
  const auto alike = [&](std::size_t field) {
    return reordering.moved[field] == reordering.moved[member.fields.front()];
  };
  return std::ranges::all_of(member.fields, alike) &&
         !std::ranges::search(reordering.order, member.fields).empty();
}

/// Makes `int a, b;` into `int a; int b;` wherever the two have to part. Returns whether there was any.
bool split_declarations(std::string& text, const FieldList& list, const Reordering& reordering,
                        std::vector<std::size_t>& offsets) {
  std::string result = text;
  for (const FieldStatement& member : llvm::reverse(list.members)) {
    if (member.fields.size() < 2 || stays_whole(member, reordering)) continue;
    if (member.specifiers.empty()) {
      throw Error("{} and {} share one declaration; give each its own",
                  reordering.fields[member.fields[0]].name, reordering.fields[member.fields[1]].name);
    }
    const bool own_line = starts_line(text, member.text.begin);
    for (const TextRange comma : llvm::reverse(member.commas)) {
      const llvm::StringRef comment = llvm::StringRef(slice_of(text, comma)).drop_front().rtrim();
      const std::string replacement = fmt::format(
          ";{}{}{} ", comment.str(),
          own_line || !comment.empty() ? new_line_like(text, member.text.begin) : " ", member.specifiers);
      result.replace(comma.begin, comma.end - comma.begin, replacement);
      for (std::size_t& offset : offsets) {
        if (offset > comma.begin) offset += replacement.size() - (comma.end - comma.begin);
      }
    }
  }
  return std::exchange(text, result) != result;
}

class Mover {
 public:
  Mover(std::string_view text, const FieldList& list, const Reordering& reordering)
      : text_(text), list_(list), reordering_(reordering) {
    buffer_.Initialize(text);
  }

  std::string run() {
    std::map<std::size_t, const FieldStatement*> by_first_field;
    for (const FieldStatement& member : list_.members) {
      if (!member.fields.empty()) by_first_field[member.fields.front()] = &member;
    }
    const FieldStatement* previous = nullptr;
    std::vector<const FieldStatement*> arrivals;
    for (const std::size_t field : reordering_.order) {
      const auto entry = by_first_field.find(field);
      if (entry == by_first_field.end()) continue;
      if (has_moved(*entry->second)) {
        arrivals.push_back(entry->second);
      } else {
        insert_between(std::exchange(previous, entry->second), std::exchange(arrivals, {}), entry->second);
      }
    }
    insert_between(previous, arrivals, nullptr);
    remove_departed();

    std::string result;
    llvm::raw_string_ostream out(result);
    buffer_.write(out);
    return result;
  }

 private:
  [[nodiscard]] bool has_moved(const FieldStatement& member) const {
    return !member.fields.empty() && reordering_.moved[member.fields.front()];
  }

  /// Each goes beside the neighbour whose visibility it has, if either has it.
  void insert_between(const FieldStatement* previous, std::span<const FieldStatement* const> arrivals,
                      const FieldStatement* next) {
    std::size_t split = previous == nullptr ? 0 : arrivals.size();
    const bool label_between =
        next != nullptr && previous != nullptr && next->visibility != previous->visibility;
    while (label_between && split > 0 && arrivals[split - 1]->visibility == next->visibility) --split;
    if (split > 0) insert_after(*previous, arrivals.first(split));
    if (split < arrivals.size()) insert_before(*next, arrivals.subspan(split));
  }

  /// The members' text, with a label wherever the visibility changes. `restore` ends it as it began.
  [[nodiscard]] std::vector<std::string> pieces_of(std::span<const FieldStatement* const> members,
                                                   const FieldStatement& neighbour, bool restore) const {
    std::vector<std::string> pieces;
    std::string visibility = neighbour.visibility;
    for (const FieldStatement* member : members) {
      if (std::exchange(visibility, member->visibility) != member->visibility) pieces.push_back(visibility);
      pieces.emplace_back(slice_of(text_, member->text));
    }
    if (restore && visibility != neighbour.visibility) pieces.push_back(neighbour.visibility);
    return pieces;
  }

  /// What goes before a piece: a space in the middle of a line, unless a comment needs a line's end.
  [[nodiscard]] std::string separator(llvm::StringRef before, llvm::StringRef piece,
                                      const FieldStatement& neighbour) const {
    const bool own_line = starts_line(text_, neighbour.text.begin) || ends_line(text_, neighbour.text.end);
    if (!own_line && !before.contains("//") && !piece.contains('\n')) return " ";
    const bool is_label =
        !piece.contains(';') && !list_.labels.empty() && starts_line(text_, list_.labels.front().begin);
    return new_line_like(text_, is_label ? list_.labels.front().begin : neighbour.text.begin);
  }

  void insert_after(const FieldStatement& neighbour, std::span<const FieldStatement* const> members) {
    const bool is_followed = std::any_of(
        &neighbour + 1, list_.members.data() + list_.members.size(),
        [&](const FieldStatement& member) { return member.label == neighbour.label && !has_moved(member); });
    std::string insertion;
    std::string before(slice_of(text_, neighbour.text));
    for (const std::string& piece : pieces_of(members, neighbour, is_followed))
      insertion += separator(std::exchange(before, piece), piece, neighbour) + piece;
    if (!ends_line(text_, neighbour.text.end) && llvm::StringRef(before).contains("//"))
      insertion += new_line_like(text_, neighbour.text.begin);
    buffer_.InsertTextAfter(static_cast<unsigned>(neighbour.text.end), insertion);
  }

  void insert_before(const FieldStatement& neighbour, std::span<const FieldStatement* const> members) {
    const std::vector<std::string> pieces = pieces_of(members, neighbour, true);
    // A comment above the first must not end up beside what comes before it.
    const bool needs_line =
        !starts_line(text_, neighbour.text.begin) && llvm::StringRef(pieces.front()).contains('\n');
    std::string insertion = needs_line ? new_line_like(text_, neighbour.text.begin) : "";
    for (std::size_t index = 0; index < pieces.size(); ++index)
      insertion += pieces[index] +
                   separator(pieces[index], index + 1 < pieces.size() ? pieces[index + 1] : ";", neighbour);
    buffer_.InsertTextAfter(static_cast<unsigned>(neighbour.text.begin), insertion);
  }

  /// With its line, if it has that to itself, and otherwise with the space on one side.
  [[nodiscard]] TextRange with_its_space(TextRange range) const {
    const llvm::StringRef text = text_;
    const std::size_t begin = text.take_front(range.begin).rtrim(" \t").size();
    if (!starts_line(text, range.begin)) return {begin, range.end};
    if (!ends_line(text, range.end)) return {range.begin, text.find_first_not_of(" \t", range.end)};
    return {begin, text.find('\n', range.end) + 1};
  }

  /// The members that moved, and labels that have none left.
  void remove_departed() {
    std::vector<TextRange> ranges;
    std::vector<std::size_t> staying(list_.labels.size());
    for (const FieldStatement& member : list_.members) {
      if (member.label != SIZE_MAX && !has_moved(member)) ++staying[member.label];
    }
    const FieldStatement* before = nullptr;
    for (const FieldStatement& member : list_.members) {
      const bool first_under_label =
          member.label != SIZE_MAX && (before == nullptr || before->label != member.label);
      if (first_under_label && staying[member.label] == 0) add_range(ranges, list_.labels[member.label]);
      if (has_moved(member)) add_range(ranges, member.text);
      before = &member;
    }
    for (const TextRange range : ranges) {
      const TextRange whole = with_its_space(range);
      buffer_.RemoveText(static_cast<unsigned>(whole.begin), static_cast<unsigned>(whole.end - whole.begin));
    }
  }

  /// Neighbours on one line go as one, so that no space is removed twice.
  void add_range(std::vector<TextRange>& ranges, TextRange range) const {
    if (!ranges.empty() && slice_of(text_, {ranges.back().end, range.begin}).find_first_not_of(" \t") ==
                               std::string_view::npos) {
      ranges.back().end = range.end;
    } else {
      ranges.push_back(range);
    }
  }

  std::string_view text_;
  const FieldList& list_;
  const Reordering& reordering_;
  clang::RewriteBuffer buffer_;
};

}  // namespace

std::string reorder_fields(std::string text, const Type& owner, const Reordering& reordering) {
  std::vector<std::size_t> offsets;
  offsets.reserve(reordering.fields.size());
  for (const Field& field : reordering.fields) offsets.push_back(offset_of(field.location, text));
  FieldList list = read_field_list(text, owner, reordering.fields, offsets);
  if (split_declarations(text, list, reordering, offsets))
    list = read_field_list(text, owner, reordering.fields, offsets);
  return Mover(text, list, reordering).run();
}

}  // namespace ivarfit::fix
