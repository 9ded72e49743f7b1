#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "source/trace/trace.h"

// The declarations in a token stream, found without the parser. After an error Clang drops or renames
// declarations in silence; comparing these with the AST shows what was lost.
namespace ivarfit::source {

/// The position after the bracket that closes the one at `open`: ( [ { or <.
std::size_t after_brackets(const Trace& trace, std::size_t open);

/// The C or C++ declarations in `range`, each with its `;` or its function body.
std::vector<TokenRange> split_statements(const Trace& trace, TokenRange range);

/// The declaration that starts at `begin`.
TokenRange statement_at(const Trace& trace, std::size_t begin);

/// A static_assert, which cannot change a layout, whatever error is in it.
inline bool is_assertion(const Trace& trace, TokenRange statement) {
  return is_one_of(trace.text_at(statement.begin), {"static_assert", "_Static_assert"});
}

/// Where the declaration around `position` starts.
std::size_t start_of_statement(const Trace& trace, std::size_t position);

/// All of `a::b::c`, given any of its names.
TokenRange with_scopes(const Trace& trace, std::size_t position);

/// Without spaces.
std::string spelling_of(const Trace& trace, TokenRange range);

struct Member {
  enum class Kind : std::uint8_t { property, synthesize, method, other };

  Kind kind = Kind::other;
  TokenRange tokens;
  /// Where a method's body starts.
  std::size_t body = 0;
  /// For an instance method, the first part of its selector.
  std::string_view selector;
  bool takes_arguments = false;
};

/// From an @interface, @implementation or @protocol to its @end.
struct Container {
  enum class Kind : std::uint8_t { interface, extension, implementation, protocol, category };

  Kind kind = Kind::interface;
  std::string_view name;
  /// The names in its last angle brackets: its protocols, or a generic superclass's arguments.
  std::vector<std::string_view> protocols;
  TokenRange tokens;
  /// Up to the ivars or the first member.
  TokenRange head;
  /// With the braces; empty if it has none.
  TokenRange ivars;
  std::vector<Member> members;
  bool has_end = false;
};

std::vector<Container> find_containers(const Trace& trace);

}  // namespace ivarfit::source
