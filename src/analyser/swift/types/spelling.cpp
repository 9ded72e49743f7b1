#include "swift/types/spelling.h"

#include <algorithm>

namespace ivarfit::swift {
namespace {

/// Shared parts can make a small tree's spelling enormous.
constexpr std::size_t longest_spelling = 1000;
constexpr std::uint32_t tallest_spelled = 200;

class Speller {
 public:
  explicit Speller(std::span<const GenericParameter> parameters) : parameters_(parameters) {}

  std::string spell(TypeRef type) && {
    write(type);
    if (text_.size() > longest_spelling) text_.replace(longest_spelling, std::string::npos, "...");
    return std::move(text_);
  }

 private:
  void write(TypeRef type) {
    if (text_.size() > longest_spelling) return;
    if (type == nullptr || type->height > tallest_spelled) {
      text_ += "...";
      return;
    }
    switch (type->node) {
      case Node::nominal: write_nominal(type); break;
      case Node::tuple: write_list(type, "(", ", ", ")"); break;
      case Node::function: write_function(type); break;
      case Node::existential: write_existential(type); break;
      case Node::metatype: write_suffixed(type->inner, ".Type"); break;
      case Node::ownership: write(type->inner); break;
      case Node::parameter: write_parameter(type); break;
      case Node::member: write_suffixed(type->inner, "." + type->name.str()); break;
      case Node::builtin: text_ += "Builtin." + type->name.str(); break;
      case Node::integer: text_ += std::to_string(type->index); break;
      case Node::opaque:
      case Node::unresolved: text_ += type->name.empty() ? "?" : type->name.str(); break;
    }
  }

  void write_list(TypeRef type, std::string_view open, std::string_view between, std::string_view close) {
    text_ += open;
    for (std::size_t index = 0; index < type->children.size(); ++index) {
      if (index > 0) text_ += between;
      if (!type->labels.empty() && !type->labels[index].empty()) text_ += type->labels[index].str() + ": ";
      write(type->children[index]);
    }
    text_ += close;
  }

  void write_suffixed(TypeRef type, std::string_view suffix) {
    const bool bracketed =
        type->node == Node::function || (type->node == Node::existential && !type->children.empty());
    if (bracketed) text_ += '(';
    write(type);
    if (bracketed) text_ += ')';
    text_ += suffix;
  }

  void write_nominal(TypeRef type) {
    if (const TypeRef wrapped = wrapped_by_optional(type)) return write_suffixed(wrapped, "?");
    if (type->name == "Swift.Array" && type->children.size() == 1) return write_list(type, "[", "", "]");
    if (type->name == "Swift.Dictionary" && type->children.size() == 2)
      return write_list(type, "[", ": ", "]");
    if (type->inner != nullptr) {
      write_suffixed(type->inner, ".");
      text_ += type->name.substr(type->name.rfind('.') + 1);
    } else {
      text_ += without_module(type->name);
    }
    if (!type->children.empty()) write_list(type, "<", ", ", ">");
  }

  void write_function(TypeRef type) {
    if (type->convention == Convention::block) text_ += "@convention(block) ";
    if (type->convention == Convention::c) text_ += "@convention(c) ";
    if (!type->name.empty()) text_ += type->name.str() + " ";
    text_ += '(';
    for (std::size_t index = 0; index < type->children.size(); ++index) {
      const Atom modifier = type->labels.empty() ? Atom() : type->labels[index];
      if (index > 0) text_ += ", ";
      if (!modifier.empty() && modifier != variadic_mark) text_ += modifier.str() + " ";
      write(type->children[index]);
      if (modifier == variadic_mark) text_ += modifier;
    }
    text_ += ") ";
    if (!type->detail.empty()) text_ += type->detail.str() + " ";
    text_ += "-> ";
    if (type->inner == nullptr || (type->inner->node == Node::tuple && type->inner->children.empty())) {
      text_ += "Void";
    } else {
      write(type->inner);
    }
  }

  void write_existential(TypeRef type) {
    if (type->children.empty()) {
      text_ += type->class_bound ? "AnyObject" : "Any";
    } else {
      write_list(type, "any ", " & ", type->class_bound ? " & AnyObject" : "");
    }
  }

  void write_parameter(TypeRef type) {
    const auto named = std::ranges::find_if(parameters_, [&](const GenericParameter& parameter) {
      return parameter.depth == type->depth && parameter.index == type->index && !parameter.name.empty();
    });
    if (named != parameters_.end() || !type->name.empty()) {
      text_ += type->name.empty() ? named->name : type->name;
      return;
    }
    constexpr unsigned letters = 26;
    std::uint64_t rest = type->index;
    do {
      text_ += static_cast<char>('A' + (rest % letters));
      rest /= letters;
    } while (rest > 0);
    if (type->depth > 0) text_ += std::to_string(type->depth);
  }

  std::span<const GenericParameter> parameters_;
  std::string text_;
};

}  // namespace

std::string spelling_of(TypeRef type, std::span<const GenericParameter> parameters) {
  return Speller(parameters).spell(type);
}

std::string_view without_module(std::string_view name) { return name.substr(name.find('.') + 1); }

std::string_view display_name(std::string_view name) {
  return is_imported(name) || name.substr(0, name.find('.')) == unnamed_module ? without_module(name) : name;
}

}  // namespace ivarfit::swift
