#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "source/audit/audit.h"

namespace ivarfit::source {

struct ClassDeclarations;

/// What the parser never saw, and may hold a part of a class: missing headers, skipped branches and the
/// headers that they include, and what guessed macros would have expanded to. It is gathered once for a file.
class UnseenText {
 public:
  UnseenText(const Trace& trace, const Unit& unit);

  void check(const ClassDeclarations& facts, Findings& findings) const;

 private:
  /// A skipped branch that declares a part of a class, or includes a header that does.
  struct Part {
    const Branch* branch = nullptr;
    bool is_implementation = false;
    bool is_included = false;
  };

  void add_parts(const Outline& outline, Part part);
  void add_includes(const Branch& skipped);
  void add_macro(const MacroUse& use);

  const Trace& trace_;
  const Unit& unit_;
  /// By the class's name.
  std::multimap<std::string_view, Part> parts_;
  std::multimap<std::string_view, const MacroUse*> macros_;
  /// What skipped branches include that is nowhere to be found, by its name.
  std::map<std::string_view, const Branch*> missing_;
  /// A snippet is often a header and its source, pasted one after the other.
  std::vector<std::string_view> pasted_;
};

}  // namespace ivarfit::source
