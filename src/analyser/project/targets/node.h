#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace ivarfit::project {

/// Stands, inside any text, for a part that only running the project could tell.
inline constexpr char unknown_mark = '\x01';
inline const std::string unknown_text(1, unknown_mark);

inline bool is_known(std::string_view text) { return text.find(unknown_mark) == std::string_view::npos; }

/// What a project file declares: text, a list, a table, or a call with its arguments.
struct Node {
  /// For a call, the function's name.
  std::string text;
  bool is_list = false;
  std::vector<Node> items;
  /// Its key or label in the value that holds it.
  std::string key;

  static Node unknown() { return {unknown_text}; }
  static Node list(std::vector<Node> items = {}) { return {.is_list = true, .items = std::move(items)}; }

  bool operator==(const Node&) const = default;

  /// The item with this key, or an empty value.
  const Node& operator[](std::string_view wanted) const;
  [[nodiscard]] bool empty() const { return text.empty() && items.empty(); }
  /// Whether no part of it is unknown.
  [[nodiscard]] bool is_plain() const;
  /// Its own text, or that of everything in it.
  [[nodiscard]] std::vector<std::string> texts() const;
  /// Roughly the bytes that a copy takes.
  [[nodiscard]] std::size_t weight() const;
};

/// `+` of two texts or two lists.
Node joined(Node left, Node right);

}  // namespace ivarfit::project
