#include "fix/rewrite/declarations.h"

#include <algorithm>
#include <tuple>

#include "advice/ivar_lists.h"
#include "fix/rewrite/brackets.h"
#include "fix/rewrite/field_list.h"
#include "fix/rewrite/reorder.h"
#include "support/error.h"

namespace ivarfit::fix {
namespace {

using FieldPointers = std::vector<const Field*>;

/// The fields that the author wrote, for each pair of braces.
std::vector<FieldPointers> lists_of(const Type& type) {
  std::vector<FieldPointers> lists;
  for (const Field& field : type.fields) {
    if (&field == &type.fields.front() || !advice::in_one_list(*(&field - 1), field)) lists.emplace_back();
    if (!field.is_spacer() && field.origin != Origin::synthesized && !field.is_base_or_vtable())
      lists.back().push_back(&field);
  }
  std::erase(lists, FieldPointers());
  return lists;
}

/// One list with a little around it, so that the work on a type does not grow with the size of its file.
struct Excerpt {
  const IndexedText& file;
  std::size_t begin = 0;
  std::string text;
  std::vector<Field> fields;
  /// Of the fields' names, in `text`.
  std::vector<std::size_t> offsets;
};

Excerpt excerpt_of(const FieldPointers& list, Texts& texts) {
  const Atom name = list.front()->location.file;
  if (std::ranges::any_of(list, [name](const Field* field) { return field->location.file != name; }))
    throw Error("it has #include among its fields");
  const IndexedText& file = texts.of(name);
  const source::Words words = file.words();
  const auto first =
      std::ranges::lower_bound(words, file.offset_of(list.front()->location), {},
                               [&file](const source::Word& word) { return file.offset_of(word); });
  const std::size_t open = enclosing_brace(words, static_cast<std::size_t>(first - words.begin()));
  if (open == SIZE_MAX) throw Error("its fields are included from another file, or a macro opens their list");

  std::size_t head = open;
  while (head > 0 && !is_one_of(words[head - 1], {";", "{", "}"})) --head;
  const std::size_t after = step_over(words, open) + 2;
  const std::size_t begin = head == 0 ? 0 : file.offset_of(words[head - 1]) + 1;
  const std::size_t end = after < words.size() ? file.offset_of(words[after]) : file.text().size();
  Excerpt excerpt{file, begin, file.text().substr(begin, end - begin)};
  for (const Field* field : list) {
    excerpt.fields.push_back(*field);
    excerpt.offsets.push_back(file.offset_of(field->location) - begin);
  }
  return excerpt;
}

}  // namespace

advice::FieldGroups commented_groups(const Type& type, Texts& texts) {
  advice::FieldGroups groups;
  for (const FieldPointers& list : lists_of(type)) {
    // A list that cannot be taken apart is no obstacle until something in it has to move.
    std::ignore = failure_of([&] {
      const Excerpt excerpt = excerpt_of(list, texts);
      const FieldList declared = read_field_list(excerpt.text, type, excerpt.fields, excerpt.offsets);
      llvm::append_range(groups, groups_in(declared, list));
    });
  }
  return groups;
}

std::vector<Splice> splices_for(const advice::Suggestion& suggestion, Texts& texts) {
  std::vector<Splice> splices;
  for (const FieldPointers& list : lists_of(*suggestion.type)) {
    const Reordering reordering = reordering_of(list, suggestion);
    if (std::ranges::count(reordering.moved, true) == 0) continue;
    const Excerpt excerpt = excerpt_of(list, texts);
    splices.push_back(
        excerpt.file.difference(excerpt.begin, excerpt.text,
                                reorder_fields(excerpt.text, excerpt.offsets, *suggestion.type, reordering)));
  }
  return splices;
}

}  // namespace ivarfit::fix
