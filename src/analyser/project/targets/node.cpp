#include "project/targets/node.h"

#include <algorithm>
#include <iterator>

namespace ivarfit::project {

const Node& Node::operator[](std::string_view wanted) const {
  static const Node none;
  const auto found = std::ranges::find(items, wanted, &Node::key);
  return found == items.end() ? none : *found;
}

bool Node::is_plain() const { return is_known(text) && std::ranges::all_of(items, &Node::is_plain); }

std::vector<std::string> Node::texts() const {
  if (!is_list) return text.empty() ? std::vector<std::string>() : std::vector{text};
  std::vector<std::string> all;
  for (const Node& item : items) std::ranges::move(item.texts(), std::back_inserter(all));
  return all;
}

std::size_t Node::weight() const {
  std::size_t total = sizeof(Node) + text.size() + key.size();
  for (const Node& item : items) total += item.weight();
  return total;
}

Node joined(Node left, Node right) {
  if (!left.is_list && !right.is_list) return {std::move(left.text) + right.text};
  if (!left.is_list) left = Node::list({Node::unknown()});
  if (!right.is_list) right = Node::list({Node::unknown()});
  std::ranges::move(right.items, std::back_inserter(left.items));
  return left;
}

}  // namespace ivarfit::project
