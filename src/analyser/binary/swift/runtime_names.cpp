#include "binary/swift/runtime_names.h"

#include <fmt/core.h>
#include <llvm/ADT/StringRef.h>

#include <vector>

#include "binary/limits.h"

namespace ivarfit::binary {
namespace {

/// A name is a prefix code: each C (class), V (struct) or O (enum) is followed by its context, then its name.
class RuntimeNameParser {
 public:
  RuntimeNameParser(llvm::StringRef text, Discriminators discriminators)
      : rest_(text), discriminators_(discriminators) {}

  std::optional<std::string> parse() {
    std::optional<std::string> name = context(0);
    return rest_.empty() ? name : std::nullopt;
  }

 private:
  std::optional<std::string> context(unsigned depth) {
    if (depth > limits::nesting) return std::nullopt;
    if (rest_.consume_front("C") || rest_.consume_front("V") || rest_.consume_front("O")) {
      const std::optional<std::string> outer = context(depth + 1);
      const std::optional<std::string> name = declaration_name();
      if (!outer || !name) return std::nullopt;
      return seen_.emplace_back(outer->empty() ? *name : *outer + "." + *name);
    }
    if (rest_.consume_front("E")) {
      // An extension: its own module, then the type that it extends.
      const std::optional<std::string> module = context(depth + 1);
      const std::optional<std::string> extended = context(depth + 1);
      if (!module || !extended) return std::nullopt;
      return *module + "." + extended->substr(extended->find('.') + 1);
    }
    if (rest_.consume_front("s")) return "Swift";
    if (rest_.consume_front("So")) return "__C";
    if (rest_.consume_front("S")) return substitution();
    const std::optional<std::string> module = identifier();
    if (module) seen_.push_back(*module);
    return module;
  }

  std::optional<std::string> substitution() {
    unsigned number = 0;
    const std::size_t index = rest_.consumeInteger(10, number) ? 0 : number + 1ULL;
    if (!rest_.consume_front("_") || index >= seen_.size()) return std::nullopt;
    return seen_[index];
  }

  std::optional<std::string> declaration_name() {
    if (!rest_.consume_front("P")) return identifier();
    const std::optional<std::string> file = identifier();
    std::optional<std::string> name = identifier();
    if (!file || !name || discriminators_ == Discriminators::drop) return name;
    return fmt::format("({} in {})", *name, *file);
  }

  std::optional<std::string> identifier() {
    std::size_t length = 0;
    if (rest_.consumeInteger(10, length) || length == 0 || length > rest_.size()) return std::nullopt;
    return std::exchange(rest_, rest_.drop_front(length)).take_front(length).str();
  }

  llvm::StringRef rest_;
  Discriminators discriminators_;
  std::vector<std::string> seen_;
};

}  // namespace

std::optional<std::string> demangle_runtime_name(std::string_view name, Discriminators discriminators) {
  if (name.starts_with("_TtP") && name.ends_with('_'))
    return RuntimeNameParser(fmt::format("C{}", name.substr(4, name.size() - 5)), discriminators).parse();
  if (!name.starts_with("_TtC")) return std::nullopt;
  return RuntimeNameParser(name.substr(3), discriminators).parse();
}

}  // namespace ivarfit::binary
