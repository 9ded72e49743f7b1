#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringMap.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"
#include "source/text/outline.h"
#include "source/trace/flags.h"

// What happened while one file was parsed, apart from the AST. A position is an index into the tokens
// that the parser saw, so it orders things across files and macros. Views last as long as the parse.
namespace ivarfit::source {

struct Token {
  /// A literal is "0".
  std::string_view text;
  /// Clang's SourceLocation.
  std::uint32_t location = 0;
  /// An identifier that is no keyword.
  bool is_name = false;
};

/// From `begin` up to `end`.
struct TokenRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] bool contains(std::size_t position) const { return begin <= position && position < end; }
  [[nodiscard]] bool overlaps(TokenRange other) const { return begin < other.end && other.begin < end; }
};

/// One of Clang's errors.
struct Fault {
  enum class Kind : std::uint8_t {
    /// It cannot have changed a layout: an ownership rule, or a generic's argument.
    harmless,
    /// As harmless, but the protocols listed with it are dropped too.
    unknown_protocol,
    unknown_name,
    /// A name that is only declared was needed in full.
    incomplete_name,
    syntax,
    other,
  };

  Kind kind = Kind::other;
  std::size_t position = 0;
  std::string message;
  Location where;

  [[nodiscard]] bool is_harmless() const { return kind == Kind::harmless || kind == Kind::unknown_protocol; }
};

/// One arm of an #if, or a `#pragma pack` whose value rests on a flag.
struct Branch {
  /// The directive that decided it, as written.
  std::string condition;
  Location where;
  /// The index of the first arm of the same #if.
  std::size_t group = 0;
  /// The index of the arm that it is in.
  std::optional<std::size_t> parent;
  bool taken = false;
  /// The preprocessor has not come to its end.
  bool is_open = false;
  /// Empty, but in place, if it was skipped.
  TokenRange tokens;
  std::string_view text;
  /// Of the text, if it was skipped.
  Outline outline;
  /// With other values of these, it might have gone the other way.
  std::vector<Flag> flags;
};

/// An expansion of a macro that was guessed, or whose definition depends on a flag or a header in doubt.
struct MacroUse {
  std::string_view name;
  /// What the outermost expansion around it produced.
  TokenRange tokens;
  Location where;
  /// With its arguments.
  std::string_view invocation;
  bool guessed = false;
  /// A number or a built-in type, such as a build may override.
  bool is_setting = false;
  /// The file that defines it.
  Atom defined_in;
  /// The branches in doubt that define it, taken or not.
  std::vector<std::size_t> branches;
};

struct MissingHeader {
  Include include;
  std::size_t position = 0;
};

using BranchesByName = llvm::DenseMap<llvm::StringRef, std::vector<const Branch*>>;

/// See trace_index.h.
struct TraceIndex {
  /// The skipped branches in doubt, by each name that they mention, and by each that they give a meaning.
  BranchesByName skipped_by_name;
  BranchesByName skipped_by_alias;
  /// The #ifs of which a skipped arm includes a header.
  llvm::DenseSet<std::size_t> groups_that_include;
  /// The branches in doubt that hold a `#pragma pack`, and the empty macros that may stand for one.
  std::vector<const Branch*> packing_branches;
  std::vector<const MacroUse*> packing_macros;
  /// For each use of a macro, how far it or an earlier one reaches.
  std::vector<std::size_t> reach_of_macro_uses;
};

struct Trace {
  std::vector<Token> tokens;
  /// By position.
  std::vector<Fault> faults;
  /// In the order that they start, without include guards.
  std::vector<Branch> branches;
  /// For each macro, the branches in doubt that define it.
  llvm::StringMap<std::vector<std::size_t>> influences;
  std::vector<MacroUse> macro_uses;
  std::vector<MissingHeader> missing_headers;
  /// The real paths of the files that were read.
  std::set<std::string> files;
  /// The folders by which found headers were asked for, such as "Kit" for <Kit/View.h>.
  std::set<std::string> found_libraries;
  /// The prelude's names that the project declares too.
  std::vector<std::string> clashes;
  /// Macros that can expand to an extension, a property or @synthesize.
  std::set<std::string_view> declaring_macros;
  /// The preprocessor has given its last token.
  bool reached_end = false;
  /// An error in the prelude itself, as a -D that renames one of its words can cause.
  std::string prelude_error;
  llvm::DenseMap<std::uint32_t, std::uint32_t> positions;
  TraceIndex index;

  /// Empty past either end.
  [[nodiscard]] std::string_view text_at(std::size_t position) const {
    return position < tokens.size() ? tokens[position].text : std::string_view();
  }
  [[nodiscard]] std::span<const Token> tokens_in(TokenRange range) const {
    const std::size_t end = std::min(range.end, tokens.size());
    return std::span(tokens).first(end).subspan(std::min(range.begin, end));
  }
  [[nodiscard]] bool is_name_at(std::size_t position) const {
    return position < tokens.size() && tokens[position].is_name;
  }
  [[nodiscard]] std::optional<std::size_t> position_of(std::uint32_t location) const {
    const auto found = positions.find(location);
    return found == positions.end() ? std::nullopt : std::optional<std::size_t>(found->second);
  }
};

}  // namespace ivarfit::source
