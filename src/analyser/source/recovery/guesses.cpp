#include "source/recovery/guesses.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace ivarfit::source {
namespace {

bool is_qualifier(std::string_view text) { return is_one_of(text, {"const", "volatile", "__kindof"}); }

bool is_nullability(std::string_view text) {
  return is_one_of(text, {"_Nullable", "_Nonnull", "_Null_unspecified"});
}

/// Whether the declaration says, of the type that ends at `end`, what can only be said of a pointer.
bool is_used_as_object(const Trace& trace, std::size_t begin, std::size_t end) {
  if (is_nullability(trace.text_at(end))) return true;
  if (!trace.is_name_at(end)) return false;
  // `__weak` and `__strong` have become attributes by now.
  const auto owns = [](std::string_view text) {
    return is_one_of(text, {"strong", "copy", "weak", "retain", "nullable", "nonnull", "null_resettable",
                            "objc_ownership"}) ||
           is_nullability(text);
  };
  const std::size_t start = start_of_statement(trace, begin);
  if (trace.text_at(begin - 1) != ")" ||
      (trace.text_at(start) != "@" && trace.text_at(start) != "__attribute__"))
    return false;
  for (std::size_t position = start; position < begin; ++position) {
    if (owns(trace.text_at(position))) return true;
  }
  return false;
}

/// The first word of `Result (*f)()` or `Result (^f)()`, which Clang takes for a function's name if it is
/// unknown.
bool returns_from_pointer(const Trace& trace, std::size_t position) {
  return trace.is_name_at(position) && trace.text_at(position + 1) == "(" &&
         is_one_of(trace.text_at(position + 2), {"*", "^"}) &&
         trace.text_at(after_brackets(trace, position + 1)) == "(" && trace.text_at(position - 1) != "=";
}

/// `NAME(` where no declaration could have it: not a constructor, and not the type of `NAME (*f)()`.
bool is_macro_call(const Trace& trace, std::size_t position) {
  if (!trace.is_name_at(position) || trace.text_at(position + 1) != "(" ||
      is_one_of(trace.text_at(position + 2), {"*", "^"}))
    return false;
  const std::string_view name = trace.text_at(position);
  return looks_like_macro(name) && (name.find('_') != std::string_view::npos || name.size() > 5) &&
         !name.starts_with("__builtin");
}

/// An ALL_CAPS name may be a type too, and is one if it is the only type word before a declarator.
bool is_bare_macro(const Trace& trace, std::size_t position) {
  if (!trace.is_name_at(position) || !looks_like_macro(trace.text_at(position))) return false;
  const std::string_view next = trace.text_at(position + 1);
  if (is_qualifier(next) || is_nullability(next) ||
      is_one_of(next, {"*", "&", "&&", "<", ">", ">>", "(", ")", "[", "]", ",", "::", ":", "="}))
    return false;
  if (next == "}") return is_one_of(trace.text_at(position - 1), {";", "{"});
  if (next == ";") return trace.is_name_at(position - 1) || trace.text_at(position - 1) == ")";
  if (!trace.is_name_at(position + 1))
    return next != "{" && (next.empty() || next == "@" || llvm::isAlpha(next[0]) || next[0] == '_');
  const bool names_declarator = is_one_of(trace.text_at(position + 2), {";", ",", "[", ":", "=", ")", "("});
  return !names_declarator || trace.text_at(position - 1) == "}" ||
         is_one_of(trace.text_at(position - 1), {"struct", "class", "union"});
}

/// The macro of `class EXPORT Name {` for an error at the name, or of `} Name ALIGN(8);` for one at the
/// brace.
std::optional<std::size_t> macro_beside_record(const Trace& trace, std::size_t error) {
  if (is_one_of(trace.text_at(error - 2), {"struct", "class", "union"}) && is_bare_macro(trace, error - 1) &&
      is_one_of(trace.text_at(error + 1), {"{", ":", "final"}))
    return error - 1;
  if (trace.text_at(error) == "}" && trace.is_name_at(error + 1) && is_macro_call(trace, error + 2))
    return error + 2;
  return std::nullopt;
}

/// Where the name in `range` should be declared; empty if it should not be.
std::string qualified_name(const Trace& trace, TokenRange range, const DeclaredNames& declared) {
  std::string scope;
  for (std::size_t part = range.begin; part + 1 < range.end; part += 2) {
    // A member of a class cannot be declared from outside.
    if (declared.entities.contains(trace.text_at(part))) return {};
    const auto alias = part == range.begin ? declared.namespace_aliases.find(trace.text_at(part))
                                           : declared.namespace_aliases.end();
    scope +=
        fmt::format("{}::", alias != declared.namespace_aliases.end() ? alias->second : trace.text_at(part));
  }
  const std::string_view name = trace.text_at(range.end - 1);
  // Then its own declaration failed, and will work once the cause of that is guessed.
  if (scope.empty()) return std::string(declared.entities.contains(name) ? "" : name);
  // The scope may be written from inside an outer namespace.
  const std::string first = "::" + scope.substr(0, scope.find(':'));
  const auto outer = std::ranges::find_if(declared.namespaces,
                                          [&](const std::string& known) { return known.ends_with(first); });
  if (outer != declared.namespaces.end() && !declared.namespaces.contains(first.substr(2)))
    scope.insert(0, outer->substr(0, outer->size() - first.size() + 2));
  return scope.append(name);
}

std::string declaration_of(std::string_view name, Guesses::Kind kind, Language language, bool in_namespace) {
  switch (kind) {
    case Guesses::Kind::pointee:
      if (is_objc(language) && !in_namespace) return fmt::format("@class {};", name);
      return fmt::format("typedef struct {0} {0};", name);
    case Guesses::Kind::value:
      // In C++ it must still be recognisable as a template's argument, which a typedef is not.
      return is_cxx(language) ? fmt::format("struct {} {{ long word; }};", name)
                              : fmt::format("typedef long {};", name);
    case Guesses::Kind::object:
      return fmt::format("typedef {}{};", is_objc(language) ? "id " : "void *", name);
    case Guesses::Kind::name_space: return fmt::format("namespace {} {{}}", name);
    case Guesses::Kind::class_template:
      return fmt::format("template <class...> struct {} {{ long word; }};", name);
    case Guesses::Kind::superclass: return fmt::format("@interface {} : NSObject @end", name);
    case Guesses::Kind::macro: return fmt::format("#define {}", name);
    case Guesses::Kind::method_macro: return fmt::format("#define {}(...) + (void)guessedMethod", name);
    case Guesses::Kind::function_macro: return fmt::format("#define {}(...)", name);
  }
  return {};
}

}  // namespace

void Guesses::guess(std::string name, Kind kind) {
  if (withdrawn_.contains(name)) return;
  const auto [entry, is_new] = kinds_.try_emplace(std::move(name), kind);
  if (is_new || entry->second < kind)
    lesson_ = std::max(lesson_, kind >= Kind::macro ? Lesson::macros : Lesson::types);
  entry->second = std::max(entry->second, kind);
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

void Guesses::learn_type(const Trace& trace, std::size_t position, const DeclaredNames& declared) {
  std::size_t begin = position;
  while (trace.text_at(begin - 1) == "::" && trace.is_name_at(begin - 2)) begin -= 2;
  std::size_t end = position + 1;
  while (trace.text_at(end) == "::" && trace.is_name_at(end + 1)) end += 2;
  const std::string name = qualified_name(trace, {begin, end}, declared);
  if (name.empty()) return;

  const bool has_arguments = trace.text_at(end) == "<";
  if (has_arguments) end = after_brackets(trace, end);
  while (is_qualifier(trace.text_at(end))) ++end;
  const std::string_view before = trace.text_at(begin - 1);
  const std::string_view after = trace.text_at(end);

  const bool is_base = before == ":" && (is_one_of(trace.text_at(begin - 3), {"enum", "class", "struct"}) ||
                                         trace.text_at(begin - 2) == "enum");
  if (before == "namespace" || (before == "=" && trace.text_at(begin - 3) == "namespace")) {
    guess(name, Kind::name_space);
  } else if (before == ":" && is_one_of(trace.text_at(begin - 3), {"interface", "implementation"})) {
    guess(name, Kind::superclass);
  } else if (has_arguments && is_cxx(language_) &&
             (after != "*" || !is_objc(language_) || name.find(':') != std::string::npos)) {
    guess(name, Kind::class_template);
  } else if (after == "*") {
    guess(name, Kind::pointee);
  } else if (is_used_as_object(trace, begin, end)) {
    guess(name, Kind::object);
  } else if (trace.is_name_at(end) || is_one_of(before, {"<", "(", "public"}) || is_base ||
             is_one_of(after, {"&", "&&", ">", ">>"}) ||
             (after == "(" && is_one_of(trace.text_at(end + 1), {"*", "^"})) ||
             (before == "," && is_one_of(after, {",", ")"})) ||
             (before == "=" && trace.text_at(begin - 3) == "using") || before == "using") {
    guess(name, Kind::value);
  }
}

void Guesses::learn_from(const Fault& fault, const Trace& trace, const DeclaredNames& declared) {
  if (const std::optional<std::size_t> macro = macro_beside_record(trace, fault.position)) {
    guess(std::string(trace.text_at(*macro)),
          is_macro_call(trace, *macro) ? Kind::function_macro : Kind::macro);
    return;
  }
  // An unknown macro upsets the parser a little after where it stands.
  for (const std::size_t position : {start_of_statement(trace, fault.position), fault.position - 1,
                                     fault.position, fault.position + 1, fault.position - 2}) {
    if (returns_from_pointer(trace, position)) learn_type(trace, position, declared);
    const bool is_call = is_macro_call(trace, position);
    const bool suspect = fault.kind == Fault::Kind::syntax || position == fault.position ||
                         (is_call && position == start_of_statement(trace, position));
    if (suspect && (is_call || is_bare_macro(trace, position)) &&
        !declared.entities.contains(trace.text_at(position))) {
      guess(std::string(trace.text_at(position)), is_call ? Kind::function_macro : Kind::macro);
      return;
    }
  }
  const bool about_a_name =
      fault.kind == Fault::Kind::unknown_name || fault.kind == Fault::Kind::incomplete_name;
  if (about_a_name && trace.is_name_at(fault.position)) learn_type(trace, fault.position, declared);
  // "cannot be statically allocated" points at the declarator, which follows the type.
  if (fault.kind == Fault::Kind::incomplete_name && kinds_.contains(trace.text_at(fault.position - 1))) {
    learn_type(trace, fault.position - 1, declared);
  }
}

void Guesses::learn_protocols(const Trace& trace, std::size_t position) {
  // Clang names only the first unknown one of a list. Declaring a known one again does no harm.
  for (; trace.is_name_at(position) && is_one_of(trace.text_at(position + 1), {",", ">", ">>"});
       position += 2) {
    if (protocols_.emplace(trace.text_at(position)).second) lesson_ = std::max(lesson_, Lesson::types);
    if (trace.text_at(position + 1) != ",") return;
  }
}

Guesses::Lesson Guesses::learn(const Trace& trace, const std::vector<Container>& containers,
                               const DeclaredNames& declared) {
  lesson_ = Lesson::none;
  for (const Fault& fault : trace.faults) {
    if (fault.kind == Fault::Kind::unknown_protocol) learn_protocols(trace, fault.position);
    if (!fault.is_harmless()) learn_from(fault, trace, declared);
  }
  // Among methods, a lone name or a call can only be a macro, however it is spelled.
  for (const Container& container : containers) {
    for (const Member& member : container.members) {
      const auto [begin, end] = member.tokens;
      if (member.kind != Member::Kind::other || !trace.is_name_at(begin) ||
          declared.entities.contains(trace.text_at(begin)))
        continue;
      if (trace.text_at(begin + 1) == "(" && !is_one_of(trace.text_at(begin + 2), {"*", "^"})) {
        guess(std::string(trace.text_at(begin)), trace.text_at(after_brackets(trace, begin + 1)) == "{"
                                                     ? Kind::method_macro
                                                     : Kind::function_macro);
      } else if (end == begin + 1 || trace.text_at(begin + 1) == ";") {
        guess(std::string(trace.text_at(begin)), Kind::macro);
      }
    }
  }
  return lesson_;
}

std::string Guesses::declarations() const {
  std::string types;
  std::string macros;
  for (const std::string& protocol : protocols_) types += fmt::format("@protocol {};\n", protocol);
  for (const auto& [qualified, kind] : kinds_) {
    const std::size_t split = qualified.rfind("::");
    if (split == std::string::npos) {
      (kind >= Kind::macro ? macros : types) += declaration_of(qualified, kind, language_, false) + "\n";
    } else {
      types += fmt::format("namespace {} {{ {} }}\n", qualified.substr(0, split),
                           declaration_of(qualified.substr(split + 2), kind, language_, true));
    }
  }
  return types + macros;
}

}  // namespace ivarfit::source
