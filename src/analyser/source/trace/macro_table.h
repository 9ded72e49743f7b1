#pragma once

#include <llvm/ADT/StringSet.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/frontend/unit.h"
#include "source/trace/toolchain.h"
#include "source/trace/trace.h"

namespace clang {
class Preprocessor;
}

namespace ivarfit::source {

class Locator;

/// A token of an #if, or of a macro that it uses.
struct Term {
  std::string text;
  bool is_name = false;
  /// On an opening parenthesis: what it holds is the expansion of a macro that rests on these.
  std::vector<Flag> flags;

  bool operator==(std::string_view other) const { return text == other; }
};

/// What is known of one name at the place of an #if.
struct MacroState {
  bool defined = false;
  /// Absent unless it takes arguments.
  std::optional<std::vector<std::string>> parameters;
  std::vector<Term> body;
  /// What its definition, or the lack of one, rests on.
  std::vector<Flag> flags;
  ToolchainDoubts toolchain;
};

/// The preprocessor's macros, with how far each can be trusted to be the real build's.
class MacroTable {
 public:
  MacroTable(clang::Preprocessor& preprocessor, Locator& locator, const Unit& unit, const Trace& trace);

  /// The source defines or undefines `name`, if only in a skipped branch, so no build is expected to.
  void note_definition(std::string_view name) { mentioned_.insert(name); }

  [[nodiscard]] MacroState state_of(std::string_view name) const;

  [[nodiscard]] clang::Preprocessor& preprocessor() const { return preprocessor_; }
  [[nodiscard]] const Unit& unit() const { return unit_; }

 private:
  [[nodiscard]] std::optional<Flag> doubt_of_undefined(std::string_view name) const;

  clang::Preprocessor& preprocessor_;
  Locator& locator_;
  const Unit& unit_;
  const Trace& trace_;
  /// By -D or -U.
  llvm::StringSet<> given_;
  llvm::StringSet<> mentioned_;
};

}  // namespace ivarfit::source
