#include "project/manifest/swift_calls.h"

#include <llvm/ADT/STLExtras.h>

#include <map>
#include <utility>

#include "project/manifest/tokens.h"
#include "project/targets/limits.h"

// A manifest is a program, but it imports nothing of the project's. So whatever it does with them, every
// target and every macro is spelled somewhere in its text. This collects those calls and follows no control
// flow.
namespace ivarfit::project {
namespace {

class SwiftCallReader {
 public:
  explicit SwiftCallReader(std::string_view text) : tokens_(text, Syntax::swift) {}

  SwiftCalls read() && {
    statements("");
    return std::move(found_);
  }

 private:
  void statements(std::string_view closer) {
    const auto level = allowance_.descend();
    while (!tokens_.at_end() && !tokens_.take(closer)) {
      if (tokens_.peek().is_any({"let", "var"})) {
        declaration();
      } else if (tokens_.take("func")) {
        hide_parameters();
      } else if (tokens_.take("for")) {
        for (; !tokens_.at_end() && !tokens_.peek().is("in"); tokens_.next()) hide(tokens_.peek().text);
      } else if (const std::size_t start = tokens_.position(); expression(), tokens_.position() == start) {
        tokens_.next();
      }
    }
  }

  void hide(const std::string& name) { constants_[name] = Node::unknown(); }

  void hide_parameters() {
    for (; !tokens_.at_end() && !tokens_.peek().is_any({"{", "="}); tokens_.next()) {
      if (tokens_.peek(1).is(":")) hide(tokens_.peek().text);
    }
  }

  void declaration() {
    const bool varies = tokens_.next().is("var");
    const std::string name = tokens_.next().text;
    while (!tokens_.at_end() && !tokens_.peek().is_any({"=", "\n", "{", "}"})) tokens_.next();
    Node value = tokens_.take("=") ? expression() : Node::unknown();
    if (varies) value = value.is_list ? joined(std::move(value), Node::unknown()) : Node::unknown();
    // Scopes are not followed, so a name with two meanings has none.
    if (const auto [entry, is_new] = constants_.try_emplace(name, value); !is_new && entry->second != value)
      hide(name);
  }

  /// An operator or a dot may open the line after its operand.
  const Token& after_line_ends() {
    std::size_t ahead = 0;
    while (ahead < deepest_nesting && tokens_.peek(ahead).is("\n")) ++ahead;
    if (tokens_.peek(ahead).is_any({".", "+", "?", ":", "??"})) tokens_.skip_line_ends();
    return tokens_.peek();
  }

  Node expression() {
    const auto level = allowance_.descend();
    Node value = operand();
    while (after_line_ends().sort == Token::Sort::mark && !tokens_.peek().is_any({",", ")", "]", "}"})) {
      const bool adds = tokens_.next().is("+");
      Node right = operand();
      value = adds ? joined(std::move(value), std::move(right)) : Node::unknown();
    }
    return value;
  }

  Node operand() {
    tokens_.skip_line_ends();
    std::string name;
    Node value = Node::unknown();
    if (tokens_.peek().sort == Token::Sort::text) {
      value = {tokens_.next().text};
    } else if (tokens_.peek().sort == Token::Sort::name &&
               !tokens_.peek().is_any({"let", "var", "func", "for"})) {
      name = tokens_.next().text;
      value = constant(name);
    } else if (tokens_.take("[")) {
      value = arguments("]");
    } else if (tokens_.take("(")) {
      Node inside = arguments(")");
      if (inside.items.size() == 1) value = std::move(inside.items.front());
    } else if (tokens_.take(".")) {
      name = tokens_.next().text;
      value = {name};
    }
    return with_suffixes(std::move(value), std::move(name));
  }

  Node constant(const std::string& name) {
    if (name == "nil") return {};
    const auto found = constants_.find(name);
    if (found == constants_.end()) return Node::unknown();
    allowance_.spend(found->second.weight());
    return found->second;
  }

  /// `name` is the last name so far, if nothing has followed it.
  Node with_suffixes(Node value, std::string name) {
    for (;;) {
      if (after_line_ends().is(".")) {
        tokens_.next();
        const bool of_type =
            llvm::is_contained({"CLanguageStandard", "CXXLanguageStandard", "CSetting", "CXXSetting",
                                "SwiftSetting", "Platform", "SupportedPlatform"},
                               name);
        name = tokens_.next().text;
        found_.members.insert(name);
        value = of_type ? Node{name} : Node::unknown();
      } else if (tokens_.take("(")) {
        // Only `.name(...)` declares something. Any other call computes.
        const bool declares = value.text == name;
        value = call(std::exchange(name, {}));
        if (!declares) value = Node::unknown();
      } else if (tokens_.peek().is_any({"[", "{"})) {
        statements(tokens_.next().is("[") ? "]" : "}");
        value = Node::unknown();
        name.clear();
      } else {
        return value;
      }
    }
  }

  Node call(const std::string& function) {
    Node value = arguments(")");
    value.text = function;
    if (llvm::is_contained({"Package", "target", "executableTarget", "testTarget", "macro", "library",
                            "define", "unsafeFlags"},
                           function)) {
      allowance_.spend(value.weight());
      found_.calls.push_back(value);
    }
    return value;
  }

  Node arguments(std::string_view closer) {
    Node list = Node::list();
    for (tokens_.skip_line_ends(); !tokens_.at_end() && !tokens_.take(closer); tokens_.skip_line_ends()) {
      if (tokens_.take(",")) continue;
      std::string label;
      if (tokens_.peek().sort == Token::Sort::name && tokens_.peek(1).is(":")) {
        label = tokens_.next().text;
        tokens_.next();
      }
      const std::size_t start = tokens_.position();
      Node value = expression();
      tokens_.skip_line_ends();
      if (!tokens_.peek().is_any({",", closer})) value = Node::unknown();
      if (tokens_.position() == start) tokens_.next();
      list.items.emplace_back(std::move(value)).key = std::move(label);
    }
    return list;
  }

  Tokens tokens_;
  std::map<std::string, Node> constants_;
  SwiftCalls found_;
  Allowance allowance_;
};

}  // namespace

SwiftCalls read_swift_calls(std::string_view text) { return SwiftCallReader(text).read(); }

}  // namespace ivarfit::project
