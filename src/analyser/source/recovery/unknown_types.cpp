#include "source/recovery/unknown_types.h"

#include <fmt/core.h>

#include <algorithm>

#include "source/audit/statements.h"

namespace ivarfit::source {
namespace {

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
  // So may an alias in one of the project's own namespaces have failed.
  const bool is_own_alias =
      declared.aliases.contains(name) && declared.namespaces.contains(scope.substr(0, scope.size() - 2));
  return is_own_alias ? "" : scope.append(name);
}

/// One use of a type: its name, its template arguments and the qualifiers after them.
class TypeUse {
 public:
  TypeUse(const Trace& trace, TokenRange name)
      : trace_(trace), begin_(name.begin), end_(name.end), has_arguments_(after() == "<") {
    if (has_arguments_) end_ = after_brackets(trace, end_);
    while (is_qualifier(after())) ++end_;
  }

  [[nodiscard]] bool has_arguments() const { return has_arguments_; }
  [[nodiscard]] bool is_pointee() const { return after() == "*"; }
  [[nodiscard]] bool is_namespace() const { return before(1) == "namespace" || is_aliased_by("namespace"); }
  [[nodiscard]] bool is_superclass() const {
    return before(1) == ":" && is_one_of(before(3), {"interface", "implementation"});
  }

  /// Whether the declaration says of it what can only be said of a pointer.
  [[nodiscard]] bool is_object() const {
    if (is_nullability(after())) return true;
    if (!trace_.is_name_at(end_) || before(1) != ")") return false;
    // `__weak` and `__strong` have become attributes by now.
    const auto is_ownership = [](const Token& token) {
      return is_nullability(token.text) ||
             is_one_of(token.text, {"strong", "copy", "weak", "retain", "nullable", "nonnull",
                                    "null_resettable", "objc_ownership"});
    };
    const std::size_t start = start_of_statement(trace_, begin_);
    return is_one_of(trace_.text_at(start), {"@", "__attribute__"}) &&
           std::ranges::any_of(trace_.tokens_in({start, begin_}), is_ownership);
  }

  [[nodiscard]] bool is_value() const {
    const bool before_declarator = trace_.is_name_at(end_) || is_one_of(after(), {"&", "&&"}) ||
                                   (after() == "(" && is_one_of(trace_.text_at(end_ + 1), {"*", "^"}));
    const bool is_argument = is_one_of(before(1), {"<", "("}) || is_one_of(after(), {">", ">>"}) ||
                             (before(1) == "," && is_one_of(after(), {",", ")"}));
    const bool is_base =
        before(1) == "public" ||
        (before(1) == ":" && (is_one_of(before(3), {"enum", "class", "struct"}) || before(2) == "enum"));
    return before_declarator || is_argument || is_base || before(1) == "using" || is_aliased_by("using");
  }

 private:
  [[nodiscard]] std::string_view before(std::size_t distance) const {
    return trace_.text_at(begin_ - distance);
  }
  [[nodiscard]] std::string_view after() const { return trace_.text_at(end_); }
  [[nodiscard]] bool is_aliased_by(std::string_view keyword) const {
    return before(1) == "=" && before(3) == keyword;
  }

  const Trace& trace_;
  std::size_t begin_;
  std::size_t end_;
  bool has_arguments_;
};

}  // namespace

std::optional<Guess> guess_type(const Trace& trace, std::size_t position, const DeclaredNames& declared,
                                Language language) {
  using enum Guess::Kind;
  const TokenRange written = with_scopes(trace, position);
  const std::string name = qualified_name(trace, written, declared);
  if (name.empty()) return std::nullopt;

  const TypeUse use(trace, written);
  // `Name<Argument> *` may be a generic class, or an object that adopts a protocol.
  const bool may_be_objc_class = is_objc(language) && use.is_pointee() && name.find(':') == std::string::npos;
  if (use.is_namespace()) return Guess{name, name_space};
  if (use.is_superclass()) return Guess{name, superclass};
  if (use.has_arguments() && is_cxx(language) && !may_be_objc_class) return Guess{name, class_template};
  if (use.is_pointee()) return Guess{name, pointee};
  if (use.is_object()) return Guess{name, object};
  if (use.is_value()) return Guess{name, value};
  return std::nullopt;
}

bool is_result_of_pointer(const Trace& trace, std::size_t position) {
  return trace.is_name_at(position) && trace.text_at(position + 1) == "(" &&
         is_one_of(trace.text_at(position + 2), {"*", "^"}) &&
         trace.text_at(after_brackets(trace, position + 1)) == "(" && trace.text_at(position - 1) != "=";
}

}  // namespace ivarfit::source
