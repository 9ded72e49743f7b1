#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "source/text/words.h"

namespace ivarfit::source {

struct Include {
  std::string name;
  bool quoted = false;
  /// It is under an #if, other than a guard or one on __OBJC__.
  bool is_conditional = false;
  /// The directive.
  std::string_view line;

  /// Such as Shop-Swift.h, which a build writes.
  [[nodiscard]] bool is_made_from_swift() const;
};

/// What a piece of text mentions, in whichever branch of its conditionals. Views point into that text.
struct Outline {
  /// Sorted, each once.
  std::vector<std::string_view> names;
  std::vector<Include> includes;
  std::vector<std::string_view> macros;
  /// What #define, `using`, a namespace alias, @compatibility_alias or a template's specialization names.
  std::vector<std::string_view> aliases;
  std::vector<std::string_view> interfaces;
  std::vector<std::string_view> extensions;
  std::vector<std::string_view> implementations;
  bool has_records = false;
  /// A struct, union or class is defined inside a function.
  bool has_local_records = false;
  bool has_cxx = false;

  [[nodiscard]] bool mentions(std::string_view name) const;
};

Outline outline_of(std::string_view text);

/// Turns each `@import Module;` into the `#import` of its header, on the same line, since Clang's modules
/// need module maps and an SDK.
void replace_module_imports(std::string& text);

}  // namespace ivarfit::source
