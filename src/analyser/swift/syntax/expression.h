#pragma once

#include <cstdint>
#include <vector>

#include "swift/syntax/tree.h"

namespace ivarfit::swift::syntax {

/// As much of an expression as it takes to tell its type.
struct Expression {
  enum class Form : std::uint8_t {
    /// Anything else.
    other,
    integer,
    floating,
    string,
    boolean,
    regex,
    nil,
    array,
    /// `parts` are keys and values by turns.
    dictionary,
    tuple,
    /// `name<types>`.
    name,
    /// `parts[0].name<types>`.
    member,
    /// `.name`.
    implicit_member,
    /// `parts[0](the other parts)`. A trailing closure is an argument with the label `{`.
    call,
    /// `parts[0][the other parts]`.
    subscript,
    /// It is known to be a `types[0]`: by `as`, `as!`, or a declaration.
    typed,
    /// `parts[0]!`.
    forced,
    /// `parts[0]?`, inside a chain.
    chained,
    /// A chain with a `?` in it, `try? parts[0]`, or `as?`.
    made_optional,
    /// The operator `name` between or before `parts`.
    operation,
    /// `_ ? parts[0] : parts[1]`.
    choice,
    /// `parts[0]`, if there is one, is what it returns. `name` is `(` if it takes parameters.
    closure,
    /// `\parts[0]`.
    key_path,
    /// `#name(...)`.
    macro,
  };

  Form form = Form::other;
  Text name{};
  /// As an argument, or an element of a tuple.
  Text label{};
  std::vector<Expression> parts{};
  std::vector<TypeSyntax> types{};
};

/// Never fails: what it does not understand is `other`. Arguments in parentheses are read as a tuple.
Expression parse_expression(Text text);

}  // namespace ivarfit::swift::syntax
