// From an order to the fields as they would be declared, and to the edits that an author makes.
#include <algorithm>

#include "advice/ivar_lists.h"
#include "advice/recipes/draft.h"

namespace ivarfit::advice {
namespace {

/// The list of each field in the new order. One that moves stays in its own wherever its neighbours allow.
std::vector<std::size_t> lists_in(const Order& order, const Draft& draft) {
  std::vector<std::size_t> lists(order.indexes.size());
  std::size_t next_unmoved = Draft::implementation_list;
  for (std::size_t slot = lists.size(); slot-- > 0;) {
    const std::size_t index = order.indexes[slot];
    lists[slot] = std::min(next_unmoved, draft.histories[draft.pinned + index].list);
    if (!order.moved[index]) next_unmoved = lists[slot];
  }
  for (std::size_t slot = 1; slot < lists.size(); ++slot)
    lists[slot] = std::max(lists[slot], lists[slot - 1]);
  return lists;
}

/// Gives `field` the origin and the file of the ivars that are in `list` today.
void put_in_list(Field& field, std::size_t list, const Draft& draft) {
  if (list == Draft::implementation_list) {
    field.origin = Origin::implementation;
    field.location = {draft.type.image};
    return;
  }
  const Field& neighbour = *std::ranges::find(draft.histories, list, &Draft::History::list)->original;
  field.origin = neighbour.origin;
  field.location = neighbour.location;
}

void close_list(std::vector<Field>& fields) {
  const Field& last = fields.back();
  if (takes_closing_spacer(last))
    fields.push_back({.size = 1, .bits = Bits{}, .origin = last.origin, .location = last.location});
}

/// Neighbours that the author treats alike make one edit.
void add_edit(Edit edit, bool follows_move, std::vector<Edit>& edits) {
  if (follows_move && edits.back().action == edit.action) {
    edits.back().fields.push_back(edit.fields.front());
  } else {
    edits.push_back(std::move(edit));
  }
}

}  // namespace

void arrange(const Draft& draft, const Order& order, Suggestion& suggestion) {
  const bool has_lists = has_ivar_lists(draft.type);
  const std::vector<std::size_t> lists = lists_in(order, draft);
  std::vector<Field>& fields = suggestion.advised.fields;
  fields.assign(draft.fields.begin(), draft.fields.begin() + static_cast<std::ptrdiff_t>(draft.pinned));
  if (draft.recipe.keep_visible && has_lists) close_list(fields);

  for (std::size_t slot = 0; slot < lists.size(); ++slot) {
    const bool opens_list =
        slot == 0 ? !draft.recipe.keep_visible || has_lists : lists[slot] != lists[slot - 1];
    if (opens_list && slot != 0) close_list(fields);
    const std::size_t index = order.indexes[slot];
    Field field = draft.fields[draft.pinned + index];
    if (order.moved[index]) {
      const Draft::History& history = draft.histories[draft.pinned + index];
      const bool declares = history.is_new || is_sorted_by_clang(draft.type, field);
      if (has_lists && (declares || lists[slot] != history.list)) put_in_list(field, lists[slot], draft);

      const bool follows_move = !opens_list && slot != 0 && order.moved[order.indexes[slot - 1]];
      add_edit({.action = declares ? Edit::Action::declare : Edit::Action::move,
                .fields = {history.original},
                .list = has_lists ? field.origin : Origin::member,
                .after = opens_list ? std::nullopt : std::optional(fields.back().name)},
               follows_move, suggestion.edits);
    }
    fields.push_back(std::move(field));
  }
  close_list(fields);
}

}  // namespace ivarfit::advice
