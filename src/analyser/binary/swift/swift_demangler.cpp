#include "binary/swift/swift_demangler.h"

#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <vector>

#include "binary/limits.h"
#include "binary/swift/swift_abbreviations.h"
#include "support/error.h"

namespace ivarfit::binary {
namespace {

/// A mangled name is a postfix program: names and types are pushed, and operators combine them.
class Demangler {
 public:
  Demangler(std::string_view text, Qualify qualify, SymbolicReference resolve)
      : text_(text), rest_(text), qualify_(qualify), resolve_(resolve) {}

  std::string run() {
    while (!rest_.empty() && rest_.front() != '\0') step();
    const Node type = pop(Role::type);
    if (!stack_.empty()) give_up();
    return type.text;
  }

 private:
  enum class Role : std::uint8_t { name, type, empty_list, first_element, effect, attribute };
  enum class Shape : std::uint8_t { simple, tuple, needs_brackets };
  struct Node {
    Role role = Role::type;
    std::string text;
    Shape shape = Shape::simple;
  };

  [[noreturn]] static void give_up() { throw Error("an unknown mangling"); }

  void step() {
    if (llvm::isDigit(rest_.front())) return remember({Role::name, identifier()});
    for (const auto& [code, prefix] : type_prefixes) {
      if (rest_.consume_front(code)) return push({Role::type, std::string(prefix) + pop(Role::type).text});
    }
    const char code = next();
    switch (code) {
      case '\x01':
      case '\x02':
      case '\x0c': return symbolic_reference(code);
      case 'A': return substitutions();
      case 'S': return standard_type();
      case 's': return push({Role::name, "Swift"});
      case 'C':
      case 'V':
      case 'O':
      case 'P':
      case 'a': return remember({Role::type, nominal_type()});
      case 'E': return extension();
      case 'L': return private_name();
      case 'y': return push({Role::empty_list});
      case '_': return push({Role::first_element});
      case 'G': return remember({Role::type, bound_generic()});
      case 't': return push({Role::type, tuple(), Shape::tuple});
      case 'c': return function("");
      case 'K': return push({Role::effect, " throws"});
      case 'p': return protocols({});
      case 'm': return push({Role::type, bracketed(pop(Role::type)) + ".Type"});
      case 'x': return push({Role::type, "T"});
      case 'X':
      case 'Y':
      case 'B': return two_letter_operator(std::string{code, next()});
      default: give_up();
    }
  }

  void two_letter_operator(const std::string& code) {
    if (code == "Xl") return protocols({"AnyObject"});
    if (code == "Xc") return protocols({pop(Role::type).text});
    if (code == "Xp") return push({Role::type, bracketed(pop(Role::type)) + ".Type"});
    if (code == "XE") return function("");
    if (code == "XB") return function("@convention(block) ");
    if (code == "XC") return function("@convention(c) ");
    if (code == "Ya") return push({Role::effect, " async"});
    if (code == "Yb") return push({Role::attribute, "@Sendable "});
    if (code == "Yc") return push({Role::attribute, "@" + pop(Role::type).text + " "});
    if (code == "YA") return push({Role::attribute, "@isolated(any) "});
    if (code == "BD") return push({Role::type, "Builtin.DefaultActorStorage"});
    give_up();
  }

  /// After a leading 0, letters stand for words of earlier identifiers; the last of them is a capital.
  std::string identifier() {
    bool uses_words = rest_.consume_front("0");
    std::string name;
    do {
      while (uses_words && !rest_.empty() && llvm::isAlpha(rest_.front())) {
        const char letter = next();
        const auto index = static_cast<std::size_t>(llvm::toLower(letter) - 'a');
        if (index >= words_.size() || name.size() > limits::name_bytes) give_up();
        name += words_[index];
        uses_words = llvm::isLower(letter);
      }
      if (!name.empty() && rest_.consume_front("0")) break;
      std::size_t length = 0;
      if (rest_.starts_with("0") || rest_.consumeInteger(10, length) || length > rest_.size()) give_up();
      learn_words(rest_.take_front(length));
      name += std::exchange(rest_, rest_.drop_front(length)).take_front(length);
    } while (uses_words);
    return name;
  }

  void learn_words(llvm::StringRef text) {
    while (!(text = text.ltrim("_0123456789")).empty()) {
      std::size_t end = 1;
      while (end < text.size() && text[end] != '_' &&
             (llvm::isUpper(text[end - 1]) || !llvm::isUpper(text[end])))
        ++end;
      if (end >= 2) words_.push_back(text.take_front(end));
      text = text.drop_front(end);
    }
  }

  void symbolic_reference(char kind) {
    if (!resolve_ || rest_.size() < 4) give_up();
    Node type{Role::type, resolve_(static_cast<unsigned>(kind), text_.size() - rest_.size())};
    rest_ = rest_.drop_front(4);
    if (kind == '\x0c') return push(std::move(type));
    remember(std::move(type));
  }

  void substitutions() {
    for (char letter = 'a'; llvm::isLower(letter);) {
      const unsigned count = repeat_count();
      letter = next();
      const std::size_t index =
          letter == '_' ? count + 27 : static_cast<std::size_t>(llvm::toLower(letter) - 'a');
      if (index >= remembered_.size()) give_up();
      for (unsigned left = letter == '_' ? 1 : count; left != 0; --left) push(remembered_[index]);
    }
  }

  void standard_type() {
    if (rest_.consume_front("o") || rest_.consume_front("C")) return push({Role::name, "__C"});
    if (rest_.consume_front("g")) return remember({Role::type, bracketed(pop(Role::type)) + "?"});
    const unsigned count = repeat_count();
    for (const auto& [code, name] : standard_types) {
      if (!rest_.consume_front(code)) continue;
      for (unsigned left = count; left != 0; --left) push({Role::type, std::string(name)});
      return;
    }
    give_up();
  }

  std::string nominal_type() {
    const std::string name = pop(Role::name).text;
    if (top_is(Role::type)) return pop(Role::type).text + "." + name;
    const std::string module = pop(Role::name).text;
    return qualify_ == Qualify::with_modules ? module + "." + name : name;
  }

  void extension() {
    const std::string module = pop(Role::name).text;
    const std::string extended = pop(Role::type).text;
    push({Role::type,
          qualify_ == Qualify::plain ? extended : module + "." + extended.substr(extended.find('.') + 1)});
  }

  void private_name() {
    if (next() != 'L') give_up();
    pop(Role::name);
  }

  std::string bound_generic() {
    std::vector<Node> arguments;
    while (!pop_if(Role::empty_list)) {
      if (!pop_if(Role::first_element)) arguments.insert(arguments.begin(), pop(Role::type));
    }
    const std::string name = pop(Role::type).text;
    if (name == "Optional" && arguments.size() == 1) return bracketed(arguments[0]) + "?";
    if (name == "Array" && arguments.size() == 1) return "[" + arguments[0].text + "]";
    if (name == "Dictionary" && arguments.size() == 2)
      return fmt::format("[{}: {}]", arguments[0].text, arguments[1].text);
    std::vector<std::string> texts(arguments.size());
    std::ranges::transform(arguments, texts.begin(), &Node::text);
    return fmt::format("{}<{}>", name, fmt::join(texts, ", "));
  }

  /// A list is `y` when empty, and otherwise has `_` after its first element.
  std::vector<std::string> list(llvm::function_ref<std::string()> pop_element) {
    std::vector<std::string> elements;
    for (bool done = pop_if(Role::empty_list); !done;) {
      done = pop_if(Role::first_element);
      elements.insert(elements.begin(), pop_element());
    }
    return elements;
  }

  std::string tuple() {
    const std::vector<std::string> elements = list([this] {
      const std::string label = top_is(Role::name) ? pop(Role::name).text + ": " : "";
      return label + pop(Role::type).text;
    });
    return fmt::format("({})", fmt::join(elements, ", "));
  }

  void protocols(const std::vector<std::string>& constraints) {
    std::vector<std::string> names =
        list([this] { return top_is(Role::type) ? pop(Role::type).text : nominal_type(); });
    names.insert(names.begin(), constraints.begin(), constraints.end());
    push({Role::type, names.empty() ? "Any" : llvm::join(names, " & "),
          names.size() > 1 ? Shape::needs_brackets : Shape::simple});
  }

  void function(std::string attributes) {
    std::string effects;
    while (top_is(Role::effect) || top_is(Role::attribute)) {
      const Node node = pop(stack_.back().role);
      (node.role == Role::effect ? effects : attributes).insert(0, node.text);
    }
    const Node parameters = pop_if(Role::empty_list) ? Node{} : pop(Role::type);
    const std::string result = pop_if(Role::empty_list) ? "Void" : pop(Role::type).text;
    const std::string list = parameters.shape == Shape::tuple ? parameters.text : "(" + parameters.text + ")";
    push({Role::type, fmt::format("{}{}{} -> {}", attributes, list, effects, result), Shape::needs_brackets});
  }

  static std::string bracketed(const Node& type) {
    return type.shape == Shape::needs_brackets ? "(" + type.text + ")" : type.text;
  }

  char next() {
    if (rest_.empty()) give_up();
    return std::exchange(rest_, rest_.drop_front()).front();
  }

  unsigned repeat_count() {
    std::uint8_t count = 0;
    return rest_.consumeInteger(10, count) ? 1 : count;
  }

  void push(Node node) {
    // Substitutions can double a name at every step.
    work_ += node.text.size() + 64;
    if (work_ > 8 * limits::name_bytes) give_up();
    stack_.push_back(std::move(node));
  }

  void remember(Node node) {
    remembered_.push_back(node);
    push(std::move(node));
  }

  [[nodiscard]] bool top_is(Role role) const { return !stack_.empty() && stack_.back().role == role; }

  Node pop(Role role) {
    if (!top_is(role)) give_up();
    Node node = std::move(stack_.back());
    stack_.pop_back();
    return node;
  }

  bool pop_if(Role role) {
    if (!top_is(role)) return false;
    stack_.pop_back();
    return true;
  }

  std::string_view text_;
  llvm::StringRef rest_;
  Qualify qualify_;
  SymbolicReference resolve_;
  std::vector<Node> stack_;
  std::vector<Node> remembered_;
  std::vector<llvm::StringRef> words_;
  std::size_t work_ = 0;
};

std::optional<std::string> demangle(std::string_view mangled, Qualify qualify, SymbolicReference resolve) {
  std::optional<std::string> name;
  std::ignore =
      failure_of([&] { name = Demangler(mangled.substr(0, limits::name_bytes), qualify, resolve).run(); });
  return name;
}

}  // namespace

std::optional<std::string> demangle_swift_type(std::string_view mangled, SymbolicReference resolve) {
  return demangle(mangled, Qualify::plain, resolve);
}

std::optional<std::string> demangle_swift_symbol(std::string_view symbol, Qualify qualify) {
  llvm::StringRef name = symbol;
  if (!name.consume_front("_$s") && !name.consume_front("_$S")) return std::nullopt;
  // A type's metadata, its descriptor, or a protocol's descriptor.
  if (name.consume_back("Mp")) return demangle(name.str() + "_p", qualify, {});
  if (name.consume_back("N") || name.consume_back("Mn")) return demangle(name, qualify, {});
  return std::nullopt;
}

}  // namespace ivarfit::binary
