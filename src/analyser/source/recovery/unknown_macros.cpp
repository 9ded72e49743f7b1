#include "source/recovery/unknown_macros.h"

#include <llvm/ADT/StringExtras.h>

#include "source/recovery/unknown_types.h"

namespace ivarfit::source {
namespace {

bool is_record_keyword(std::string_view text) { return is_one_of(text, {"struct", "class", "union"}); }

/// `NAME(`, other than as the result of `NAME (*f)()` or `NAME (^f)()`.
bool is_called(const Trace& trace, std::size_t position) {
  return trace.text_at(position + 1) == "(" && !is_one_of(trace.text_at(position + 2), {"*", "^"});
}

/// A short name, such as `URL(`, is more likely a constructor's.
bool is_macro_call(const Trace& trace, std::size_t position) {
  const std::string_view name = trace.text_at(position);
  return trace.is_name_at(position) && is_called(trace, position) && looks_like_macro(name) &&
         (name.find('_') != std::string_view::npos || name.size() > 5) && !name.starts_with("__builtin");
}

/// An ALL_CAPS name may be a type too, and is one if it is the only type word before a declarator.
bool is_bare_macro(const Trace& trace, std::size_t position) {
  if (!trace.is_name_at(position) || !looks_like_macro(trace.text_at(position))) return false;
  const std::string_view previous = trace.text_at(position - 1);
  const std::string_view next = trace.text_at(position + 1);
  if (is_qualifier(next) || is_nullability(next) ||
      is_one_of(next, {"*", "&", "&&", "<", ">", ">>", "(", ")", "[", "]", ",", "::", ":", "="}))
    return false;
  if (next == "}") return is_one_of(previous, {";", "{"});
  if (next == ";") return trace.is_name_at(position - 1) || previous == ")";
  const bool before_keyword = next.empty() || next == "@" || llvm::isAlpha(next[0]) || next[0] == '_';
  if (!trace.is_name_at(position + 1)) return before_keyword;
  const bool before_declarator = is_one_of(trace.text_at(position + 2), {";", ",", "[", ":", "=", ")", "("});
  return !before_declarator || previous == "}" || is_record_keyword(previous);
}

Guess macro_at(const Trace& trace, std::size_t position, Guess::Kind kind) {
  return {std::string(trace.text_at(position)), kind};
}

}  // namespace

std::optional<Guess> macro_beside_record(const Trace& trace, const Fault& fault) {
  const std::size_t error = fault.position;
  if (is_record_keyword(trace.text_at(error - 2)) && is_bare_macro(trace, error - 1) &&
      is_one_of(trace.text_at(error + 1), {"{", ":", "final"}))
    return macro_at(trace, error - 1, Guess::Kind::macro);
  if (trace.text_at(error) == "}" && trace.is_name_at(error + 1) && is_macro_call(trace, error + 2))
    return macro_at(trace, error + 2, Guess::Kind::function_macro);
  return std::nullopt;
}

std::optional<Guess> macro_behind(const Trace& trace, const Fault& fault, std::size_t position) {
  const bool is_suspect = fault.kind == Fault::Kind::syntax || position == fault.position;
  if (is_macro_call(trace, position) && (is_suspect || position == start_of_statement(trace, position)))
    return macro_at(trace, position, Guess::Kind::function_macro);
  if (is_suspect && is_bare_macro(trace, position)) return macro_at(trace, position, Guess::Kind::macro);
  return std::nullopt;
}

std::optional<Guess> macro_among_methods(const Trace& trace, const Member& member) {
  const auto [begin, end] = member.tokens;
  if (member.kind != Member::Kind::other || !trace.is_name_at(begin)) return std::nullopt;
  if (is_called(trace, begin)) {
    const bool has_body = trace.text_at(after_brackets(trace, begin + 1)) == "{";
    return macro_at(trace, begin, has_body ? Guess::Kind::method_macro : Guess::Kind::function_macro);
  }
  if (end == begin + 1 || trace.text_at(begin + 1) == ";") return macro_at(trace, begin, Guess::Kind::macro);
  return std::nullopt;
}

}  // namespace ivarfit::source
