// Members that stay are not touched, so the diff shows only those that move. Each of those is inserted beside
// a neighbour that stays, in that neighbour's style, and removed with the white space that it leaves behind.
#include "fix/rewrite/mover.h"

#include <clang/Rewrite/Core/RewriteBuffer.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <map>

#include "fix/rewrite/comments.h"
#include "fix/rewrite/spacing.h"

namespace ivarfit::fix {
namespace {

using Members = std::span<const FieldStatement* const>;

bool share_heading(const FieldStatement* one, const FieldStatement* other) {
  return one != nullptr && other != nullptr && one->heading != SIZE_MAX && one->heading == other->heading;
}

bool need_blank_line(const FieldStatement& one, const FieldStatement& next) {
  return (one.is_set_apart || next.is_set_apart) && !share_heading(&one, &next);
}

class Mover {
 public:
  Mover(std::string_view text, const FieldList& list, const Reordering& reordering)
      : text_(text), list_(list), reordering_(reordering), heading_stays_(list.headings.size()) {
    buffer_.Initialize(text);
    for (const FieldStatement& member : list.members) {
      if (member.heading != SIZE_MAX && !has_moved(member)) heading_stays_[member.heading] = true;
    }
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
  /// A member with its comments, or a label.
  struct Piece {
    std::string text;
    /// Null for a label.
    const FieldStatement* member = nullptr;
    /// For a label, the one that it repeats, as an index into the list's, or SIZE_MAX.
    std::size_t label = SIZE_MAX;
  };

  [[nodiscard]] bool has_moved(const FieldStatement& member) const {
    return !member.fields.empty() && reordering_.moved[member.fields.front()];
  }
  [[nodiscard]] bool takes_its_heading(const FieldStatement& member) const {
    return member.heading != SIZE_MAX && !heading_stays_[member.heading];
  }

  /// Each goes beside the neighbour whose heading it has, or else whose visibility.
  void insert_between(const FieldStatement* previous, Members arrivals, const FieldStatement* next) {
    std::size_t own = arrivals.size();
    while (own > 0 && share_heading(arrivals[own - 1], next) && !share_heading(previous, next)) --own;
    std::size_t split = previous == nullptr ? 0 : own;
    const bool label_between =
        next != nullptr && previous != nullptr && next->visibility != previous->visibility;
    while (label_between && split > 0 && arrivals[split - 1]->visibility == next->visibility) --split;
    if (split > 0) insert_after(*previous, arrivals.first(split), split == own ? next : nullptr);
    if (split < own) {
      const std::size_t above =
          next->heading != SIZE_MAX ? list_.headings[next->heading].begin : next->text.begin;
      insert_before(*next, above, arrivals.first(own).subspan(split));
    }
    if (own < arrivals.size()) insert_before(*next, next->text.begin, arrivals.subspan(own));
  }

  /// With a label wherever the visibility changes. `restore` ends it as it began.
  [[nodiscard]] std::vector<Piece> pieces_of(Members members, const FieldStatement& neighbour,
                                             bool restore) const {
    std::vector<Piece> pieces;
    const FieldStatement* before = &neighbour;
    for (const FieldStatement* member : members) {
      if (member->visibility != before->visibility)
        pieces.push_back({member->visibility, nullptr, member->label});
      const bool opens_group = takes_its_heading(*member) && !share_heading(before, member);
      pieces.push_back(
          {std::string(opens_group ? slice_of(text_, list_.headings[member->heading]) : ""), member});
      pieces.back().text += slice_of(text_, member->text);
      before = member;
    }
    if (restore && before->visibility != neighbour.visibility)
      pieces.push_back({neighbour.visibility, nullptr, neighbour.label});
    return pieces;
  }

  /// A member that starts its line shows how members are indented. One that follows a label does not.
  [[nodiscard]] std::size_t indentation_model(const Piece& piece, const FieldStatement& neighbour) const {
    if (piece.member == nullptr && !list_.labels.empty()) {
      const std::size_t label = list_.labels[piece.label != SIZE_MAX ? piece.label : 0].begin;
      if (starts_line(text_, label)) return label;
    }
    if (starts_line(text_, neighbour.text.begin)) return neighbour.text.begin;
    const auto model = std::ranges::find_if(list_.members, [this](const FieldStatement& member) {
      return starts_line(text_, member.text.begin);
    });
    return model != list_.members.end() ? model->text.begin : neighbour.text.begin;
  }

  [[nodiscard]] std::string blank_line(const FieldStatement& neighbour) const {
    return llvm::StringRef(new_line_like(text_, neighbour.text.begin)).rtrim(" \t").str();
  }

  /// A space in the middle of a line, unless a comment needs a line's end.
  [[nodiscard]] std::string separator(const Piece& before, const Piece& piece,
                                      const FieldStatement& neighbour) const {
    const bool own_line = starts_line(text_, neighbour.text.begin) || ends_line(text_, neighbour.text.end);
    const bool after_label = before.member == nullptr && piece.member != nullptr &&
                             piece.member->label != SIZE_MAX &&
                             !ends_line(text_, list_.labels[piece.member->label].end);
    const bool fits_line =
        !llvm::StringRef(before.text).contains("//") && !llvm::StringRef(piece.text).contains('\n');
    if ((!own_line || after_label) && fits_line) return " ";
    const bool is_apart =
        before.member != nullptr && piece.member != nullptr && need_blank_line(*before.member, *piece.member);
    return (is_apart ? blank_line(neighbour) : "") +
           new_line_like(text_, indentation_model(piece, neighbour));
  }

  void insert_after(const FieldStatement& neighbour, Members members, const FieldStatement* next) {
    const bool is_followed = std::any_of(
        &neighbour + 1, list_.members.data() + list_.members.size(),
        [&](const FieldStatement& member) { return member.label == neighbour.label && !has_moved(member); });
    std::string insertion;
    Piece before{std::string(slice_of(text_, neighbour.text)), &neighbour};
    for (const Piece& piece : pieces_of(members, neighbour, is_followed))
      insertion += separator(std::exchange(before, piece), piece, neighbour) + piece.text;
    if (!ends_line(text_, neighbour.text.end)) {
      if (llvm::StringRef(before.text).contains("//"))
        insertion += new_line_like(text_, neighbour.text.begin);
    } else if (next != nullptr && before.member != nullptr && need_blank_line(*before.member, *next) &&
               !has_blank_line(text_, {neighbour.text.end, next->text.begin})) {
      insertion += blank_line(neighbour);
    }
    buffer_.InsertTextAfter(static_cast<unsigned>(neighbour.text.end), insertion);
  }

  void insert_before(const FieldStatement& neighbour, std::size_t place, Members members) {
    std::vector<Piece> pieces = pieces_of(members, neighbour, true);
    // A comment above the first must not end up beside what comes before it.
    const bool needs_line = !starts_line(text_, place) && llvm::StringRef(pieces.front().text).contains('\n');
    std::string insertion = needs_line ? new_line_like(text_, place) : "";
    pieces.push_back({"", &neighbour});
    for (std::size_t index = 0; index + 1 < pieces.size(); ++index)
      insertion += pieces[index].text + separator(pieces[index], pieces[index + 1], neighbour);
    buffer_.InsertTextAfter(static_cast<unsigned>(place), insertion);
  }

  /// The members that moved, and headings and labels that have none left.
  void remove_departed() {
    std::vector<std::size_t> staying(list_.labels.size());
    for (const FieldStatement& member : list_.members) {
      if (member.label != SIZE_MAX && !has_moved(member)) ++staying[member.label];
    }
    std::vector<TextRange> ranges;
    const FieldStatement* before = nullptr;
    for (const FieldStatement& member : list_.members) {
      const bool first_under_label =
          member.label != SIZE_MAX && (before == nullptr || before->label != member.label);
      if (first_under_label && staying[member.label] == 0) ranges.push_back(list_.labels[member.label]);
      if (takes_its_heading(member) && !share_heading(before, &member))
        ranges.push_back(list_.headings[member.heading]);
      if (has_moved(member)) ranges.push_back(member.text);
      before = &member;
    }
    for (const TextRange range : with_their_space(text_, ranges))
      buffer_.RemoveText(static_cast<unsigned>(range.begin), static_cast<unsigned>(range.end - range.begin));
  }

  std::string_view text_;
  const FieldList& list_;
  const Reordering& reordering_;
  /// By heading: whether a member under it stays.
  std::vector<bool> heading_stays_;
  clang::RewriteBuffer buffer_;
};

}  // namespace

std::string new_line_like(llvm::StringRef text, std::size_t offset) {
  const llvm::StringRef line = text.drop_front(text.rfind('\n', offset) + 1);
  const bool crlf = line.split('\n').first.ends_with("\r");
  return (crlf ? "\r\n" : "\n") + line.take_front(line.find_first_not_of(" \t")).str();
}

std::string move_members(std::string_view text, const FieldList& list, const Reordering& reordering) {
  return Mover(text, list, reordering).run();
}

}  // namespace ivarfit::fix
