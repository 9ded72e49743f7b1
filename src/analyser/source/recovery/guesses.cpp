#include "source/recovery/guesses.h"

#include <fmt/core.h>

namespace ivarfit::source {
namespace {

std::string declaration_of(std::string_view name, Guess::Kind kind, Language language, bool in_namespace) {
  switch (kind) {
    case Guess::Kind::pointee:
      if (is_objc(language) && !in_namespace) return fmt::format("@class {};", name);
      return fmt::format("typedef struct {0} {0};", name);
    case Guess::Kind::value:
      // In C++ it must still be recognisable as a template's argument, which a typedef is not.
      return is_cxx(language) ? fmt::format("struct {} {{ long word; }};", name)
                              : fmt::format("typedef long {};", name);
    case Guess::Kind::object: return fmt::format("typedef {}{};", is_objc(language) ? "id " : "void *", name);
    case Guess::Kind::name_space: return fmt::format("namespace {} {{}}", name);
    case Guess::Kind::class_template:
      return fmt::format("template <class...> struct {} {{ long word; }};", name);
    case Guess::Kind::superclass: return fmt::format("@interface {} : NSObject @end", name);
    case Guess::Kind::macro: return fmt::format("#define {}", name);
    case Guess::Kind::method_macro: return fmt::format("#define {}(...) + (void)guessedMethod", name);
    case Guess::Kind::function_macro: return fmt::format("#define {}(...)", name);
  }
  return {};
}

}  // namespace

bool Guesses::add(const Guess& guess) {
  if (withdrawn_.contains(guess.name)) return false;
  const auto [entry, is_new] = kinds_.try_emplace(guess.name, guess.kind);
  if (!is_new && entry->second >= guess.kind) return false;
  entry->second = guess.kind;
  return true;
}

bool Guesses::withdraw(const std::string& name) {
  const auto is_named = [&name](const auto& entry) {
    return entry.first == name || entry.first.ends_with("::" + name);
  };
  for (const auto& entry : kinds_) {
    if (is_named(entry)) withdrawn_.insert(entry.first);
  }
  return std::erase_if(kinds_, is_named) != 0;
}

std::string Guesses::declarations() const {
  std::string types;
  std::string macros;
  for (const std::string& protocol : protocols_) types += fmt::format("@protocol {};\n", protocol);
  for (const auto& [qualified, kind] : kinds_) {
    const std::size_t split = qualified.rfind("::");
    if (split == std::string::npos) {
      (kind >= Guess::Kind::macro ? macros : types) +=
          declaration_of(qualified, kind, language_, false) + "\n";
    } else {
      types += fmt::format("namespace {} {{ {} }}\n", qualified.substr(0, split),
                           declaration_of(qualified.substr(split + 2), kind, language_, true));
    }
  }
  return types + macros;
}

}  // namespace ivarfit::source
