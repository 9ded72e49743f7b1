#include "project/manifest/ruby_spec.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include <map>
#include <optional>
#include <utility>

#include "project/manifest/spec_builder.h"
#include "project/manifest/tokens.h"
#include "project/targets/limits.h"

// Reads a podspec from top to bottom, once, and decides no condition. Literals, variables and `+` have
// values, and every other expression is unknown. So is whatever is assigned under a condition, in a loop or
// in a method, and whatever a method may have changed in place.
namespace ivarfit::project {
namespace {

/// An expression, and where an `=` after it would store.
struct RubyTerm {
  Node value = Node::unknown();
  /// The spec that it is, or whose attribute `name` it is.
  std::optional<SpecPart> spec;
  /// A variable, or an attribute.
  std::string name;
  /// It is an element of that, such as `name[key]`.
  bool is_element = false;

  [[nodiscard]] bool is_spec() const { return spec && name.empty(); }
};

bool ends_ruby_statement(const Token& token) {
  return token.sort == Token::Sort::end ||
         token.is_any({"\n", "if", "unless", "while", "until", "rescue", "end", "do", "then", "else", "elsif",
                       "when", "ensure", "and", "or", ")", "]", "}"});
}

Node result_of_method(const Node& receiver, std::string_view method, const Node& arguments) {
  if (llvm::is_contained({"to_s", "freeze", "dup", "flatten", "compact", "uniq"}, method)) return receiver;
  if (method != "join" || !receiver.is_list || arguments[""].text.size() > 2) return Node::unknown();
  return {llvm::join(receiver.texts(), arguments[""].text)};
}

class RubyReader {
 public:
  explicit RubyReader(std::string_view text) : tokens_(text, Syntax::ruby) {}

  Node read() && {
    statements("");
    if (specs_.empty()) throw Error("it has no plain Pod::Spec.new");
    return std::move(specs_).take();
  }

 private:
  /// Returns the value of a lone statement.
  Node statements(std::string_view closer) {
    const auto level = allowance_.descend();
    std::optional<Node> only;
    for (tokens_.skip_line_ends(); !tokens_.take(closer); tokens_.skip_line_ends()) {
      if (tokens_.at_end()) throw Error("it ends where '{}' should come", closer);
      const std::size_t start = tokens_.position();
      Node value = statement();
      only = only ? Node::unknown() : std::move(value);
      if (tokens_.position() == start) tokens_.next();
    }
    return only.value_or(Node::unknown());
  }

  Node statement() {
    RubyTerm left = expression();
    if (tokens_.peek().is_any({"=", "+=", "-=", "||=", "&&="})) {
      assign(left);
    } else if (left.is_spec()) {
      specs_.leave_open(*left.spec);
    }
    if (!tokens_.peek().is_any({"if", "unless", "while", "until", "rescue", "and", "or"}))
      return std::move(left.value);
    const llvm::SaveAndRestore doubt(surely_, false);
    const auto level = allowance_.descend();
    tokens_.next();
    statement();
    return Node::unknown();
  }

  void assign(RubyTerm& left) {
    const Token& sign = tokens_.next();
    Node value = arguments("");
    if (value.items.size() == 1) value = Node(std::move(value.items.front()));
    if (sign.is("+=")) value = joined(std::move(left.value), std::move(value));
    if (left.is_element || !sign.is_any({"=", "+="}) || tokens_.peek().is("=")) value = Node::unknown();
    const bool surely = surely_ && (tokens_.peek().is_any({"\n", "end", "}"}) || tokens_.at_end());
    if (left.spec) {
      specs_.set(*left.spec, left.name, std::move(value), surely);
    } else if (!left.name.empty()) {
      variables_[left.name] = {surely ? std::move(value) : Node::unknown()};
    }
  }

  /// Its value, for a use that could do anything to a spec.
  Node value_of(RubyTerm term) {
    if (term.spec) return term.is_spec() ? (specs_.leave_open(*term.spec), Node::unknown()) : attribute(term);
    return std::move(term.value);
  }

  Node attribute(const RubyTerm& term) {
    Node value = specs_.get(*term.spec, term.name);
    allowance_.spend(value.weight());
    return term.is_element ? Node::unknown() : value;
  }

  RubyTerm expression() {
    const auto level = allowance_.descend();
    RubyTerm term = operand();
    if (tokens_.peek().is("+=") || (term.spec && !term.is_spec() && !tokens_.peek().is("=")))
      term.value = value_of(term);
    // In `a ? b : c + d`, the sum is only one of the choices.
    for (bool is_sum = true;
         tokens_.peek().sort == Token::Sort::mark &&
         !tokens_.peek().is_any({",", ")", "]", "}", "=", "+=", "-=", "||=", "&&=", "=>"});) {
      if (block(std::nullopt)) return {};
      const Token& sign = tokens_.next();
      tokens_.skip_line_ends();
      Node right = value_of(operand());
      if (sign.is("<<")) change_in_place(term, true);
      is_sum &= sign.is("+");
      term = {is_sum ? joined(std::move(term.value), std::move(right)) : Node::unknown()};
    }
    return term;
  }

  void change_in_place(const RubyTerm& term, bool only_adds) {
    if (term.spec || term.name.empty()) return;
    Node& value = variables_[term.name].value;
    const Node addition{value.is_list ? unknown_text : " " + unknown_text};
    value = only_adds && !term.is_element ? joined(std::move(value), addition) : Node::unknown();
  }

  RubyTerm operand() {
    RubyTerm term = primary();
    for (;;) {
      if (tokens_.peek().is("\n") && tokens_.peek(1).is(".")) tokens_.next();
      if (tokens_.peek().is_any({".", "&.", "::"})) {
        tokens_.next();
        tokens_.skip_line_ends();
        term = method(std::move(term), tokens_.next().text);
      } else if (tokens_.peek().is("[") && !tokens_.peek().after_space) {
        tokens_.next();
        arguments("]");
        if (term.spec) value_of(term);
        term.value = Node::unknown();
        term.is_element = true;
      } else {
        return term;
      }
    }
  }

  RubyTerm primary() {
    if (tokens_.peek().sort == Token::Sort::text) {
      Node text{tokens_.next().text};
      while (tokens_.peek().sort == Token::Sort::text) text.text += tokens_.next().text;
      return {text};
    }
    if (tokens_.take("(")) return {statements(")")};
    if (tokens_.take("[")) return {arguments("]")};
    if (tokens_.take("{")) return {arguments("}")};
    if (tokens_.peek().is_any(
            {"if", "unless", "while", "until", "case", "for", "begin", "def", "class", "module"})) {
      const llvm::SaveAndRestore doubt(surely_, false);
      if (tokens_.next().is_any({"while", "until", "for"})) {
        while (!tokens_.at_end() && !tokens_.take("do") && !tokens_.take("\n")) tokens_.next();
      }
      statements("end");
      return {};
    }
    if (tokens_.peek().sort != Token::Sort::name || ends_ruby_statement(tokens_.peek())) return {};
    return named(tokens_.next().text);
  }

  RubyTerm named(const std::string& name) {
    if (name == "true" || name == "false") return {{name}};
    if (name == "nil") return {Node{}};
    if (const auto variable = variables_.find(name); variable != variables_.end()) {
      allowance_.spend(variable->second.value.weight());
      RubyTerm term = variable->second;
      if (!term.spec) term.name = name;
      return term;
    }
    call_arguments();
    block(std::nullopt);
    return {.name = name};
  }

  RubyTerm method(RubyTerm receiver, const std::string& name) {
    if (receiver.is_spec() &&
        llvm::is_contained({"ios", "osx", "macos", "tvos", "watchos", "visionos"}, name))
      return {.spec = SpecPart{receiver.spec->spec, name == "macos" ? "osx" : name}};
    const Node given = call_arguments();
    if (receiver.is_spec()) return spec_method(*receiver.spec, name, given);
    if (name == "new" && (receiver.name == "Spec" || receiver.name == "Specification")) {
      block(specs_.add_root());
      return {};
    }
    const bool only_adds = llvm::is_contained({"push", "append", "concat", "unshift", "prepend"}, name);
    if (only_adds || name.ends_with('!') ||
        llvm::is_contained(
            {"delete", "delete_if", "store", "update", "clear", "replace", "pop", "shift", "insert"}, name))
      change_in_place(receiver, only_adds);
    const bool is_constant = receiver.name == "Pod";
    const Node result = result_of_method(value_of(std::move(receiver)), name, given);
    return {.value = block(std::nullopt) ? Node::unknown() : result, .name = is_constant ? name : ""};
  }

  RubyTerm spec_method(const SpecPart& part, const std::string& name, const Node& given) {
    if (name == "dependency") {
      specs_.add_dependency(part, given[""].text);
    } else if (name == "subspec") {
      block(specs_.add_child(part, "subspecs", given[""].text));
    } else if (name == "test_spec" || name == "app_spec") {
      block(specs_.add_child(part, name == "test_spec" ? "testspecs" : "appspecs",
                             given.items.empty() ? "Tests" : given[""].text));
    } else if (block(std::nullopt) || (!given.items.empty() && !name.starts_with("script_phase"))) {
      specs_.leave_open(part);
    } else {
      return {.spec = part, .name = name};
    }
    return {};
  }

  /// In brackets, or without: `s.dependency 'A', '~> 1.0'`.
  Node call_arguments() {
    const Token& first = tokens_.peek();
    if (first.is("(") && !first.after_space) return tokens_.next(), arguments(")");
    const bool starts_value = first.sort != Token::Sort::mark || first.is_any({"(", "["});
    return first.after_space && starts_value && !ends_ruby_statement(first) ? arguments("") : Node::list();
  }

  /// Up to `closer`, or with none up to the first value that no comma follows.
  Node arguments(std::string_view closer) {
    Node list = Node::list();
    for (tokens_.skip_line_ends(); closer.empty() || !tokens_.take(closer); tokens_.skip_line_ends()) {
      if (tokens_.at_end() && !closer.empty()) throw Error("it ends where '{}' should come", closer);
      const std::size_t start = tokens_.position();
      list.items.push_back(argument());
      if (!closer.empty()) tokens_.skip_line_ends();
      if (tokens_.take(",")) continue;
      if (closer.empty()) break;
      if (!tokens_.peek().is(closer)) list.items.back() = Node::unknown();
      if (tokens_.position() == start) tokens_.next();
    }
    return list;
  }

  Node argument() {
    const bool has_label = tokens_.peek(1).is(":") && !tokens_.peek(1).after_space;
    Node first = has_label ? Node{tokens_.next().text} : value_of(expression());
    if (!tokens_.take(has_label ? ":" : "=>")) return first;
    tokens_.skip_line_ends();
    Node second = value_of(expression());
    second.key = first.is_list ? unknown_text : first.text;
    return second;
  }

  /// Reads a block, if one follows. Only a spec's own block is sure to run, and to run once.
  bool block(const std::optional<SpecPart>& spec) {
    if (!tokens_.peek().is_any({"do", "{"})) return false;
    const std::string_view closer = tokens_.next().is("do") ? "end" : "}";
    std::vector<std::pair<std::string, RubyTerm>> hidden;
    if (tokens_.take("|")) {
      while (!tokens_.at_end() && !tokens_.take("|")) {
        const std::string& name = tokens_.next().text;
        hidden.emplace_back(name, std::exchange(variables_[name], {.spec = spec}));
      }
    }
    const llvm::SaveAndRestore doubt(surely_, surely_ && spec);
    statements(closer);
    for (auto& [name, term] : llvm::reverse(hidden)) variables_[name] = std::move(term);
    return true;
  }

  Tokens tokens_;
  SpecBuilder specs_;
  std::map<std::string, RubyTerm> variables_;
  bool surely_ = true;
  Allowance allowance_;
};

}  // namespace

Node read_ruby_spec(std::string_view text) { return RubyReader(text).read(); }

}  // namespace ivarfit::project
