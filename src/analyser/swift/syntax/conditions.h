#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/model.h"
#include "model/target.h"
#include "swift/syntax/cursor.h"

namespace ivarfit::swift::syntax {

/// What decides the #ifs of a file.
struct Build {
  Target target{};
  /// As given to -D: `NAME` or `NAME=VALUE`.
  std::vector<std::string> defines{};
  /// As given to -U: a name, or the start of one and `*`.
  std::vector<std::string> undefines{};
  /// Flags that stay in doubt whatever `undefines` covers, such as DEBUG.
  std::vector<std::string> open_flags{};
  /// Whether the project has a module of this name. Apple's are known without it.
  std::function<bool(std::string_view)> has_module{};
  /// The file is a .swiftinterface, whose tests of the compiler all pass.
  bool is_interface = false;
};

/// Follows the directives of one scope, and says whether the text after each is compiled.
class Conditions {
 public:
  struct Branch {
    bool is_taken = true;
    /// Why the build might decide otherwise. Empty if it cannot.
    std::vector<Doubt> doubts{};
    /// The directive that decided, for people.
    std::string directive{};
  };

  explicit Conditions(const Build& build) : build_(build) {}

  [[nodiscard]] static bool is_directive(const Cursor& cursor) {
    return cursor.is(Token::Kind::pound_word) && cursor.is_any({"#if", "#elseif", "#else", "#endif"});
  }
  /// Moves past a directive. Returns false if it is malformed or has no #if.
  bool read(Cursor& cursor);

  [[nodiscard]] bool is_inside() const { return !blocks_.empty(); }
  [[nodiscard]] const Branch& branch() const { return blocks_.empty() ? outside_ : blocks_.back().current; }

 private:
  struct Block {
    Branch current;
    /// Whether the branches so far are all passed over.
    Branch remaining;
  };

  const Build& build_;
  Branch outside_;
  std::vector<Block> blocks_;
};

}  // namespace ivarfit::swift::syntax
