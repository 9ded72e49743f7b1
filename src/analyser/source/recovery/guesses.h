#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "project/options.h"
#include "source/audit/statements.h"
#include "source/sdk/prelude.h"

namespace ivarfit::source {

/// The names that one parse did see declared.
struct DeclaredNames {
  /// Types, templates and constants, without their scopes.
  std::set<std::string_view> entities;
  /// Fully qualified.
  NameSet namespaces;
  /// From `namespace a = b::c;`.
  std::map<std::string_view, std::string> namespace_aliases;
};

/// Declarations for names that nothing declares, inferred from how the source uses them, so that the next
/// parse gets past them. They belong to one file: a name may mean something else in another.
class Guesses {
 public:
  /// A later kind overrules an earlier one. Only `pointee` and `object` leave a layout exact.
  enum class Kind : std::uint8_t {
    /// `Name *`.
    pointee,
    /// Used by value, so its size is unknown.
    value,
    /// It has a strong, weak or nullable use, so it is a pointer.
    object,
    name_space,
    class_template,
    superclass,
    macro,
    function_macro,
    /// A method's body follows it.
    method_macro,

  };

  explicit Guesses(Language language) : language_(language) {}

  enum class Lesson : std::uint8_t { none, types, macros };

  /// Returns the most that the faults of a parse taught it. A macro can change a layout that looked sound.
  Lesson learn(const Trace& trace, const std::vector<Container>& containers, const DeclaredNames& declared);

  /// For a name that the source declares after all.
  bool withdraw(const std::string& name);

  [[nodiscard]] std::string declarations() const;

 private:
  void learn_from(const Fault& fault, const Trace& trace, const DeclaredNames& declared);
  void learn_type(const Trace& trace, std::size_t position, const DeclaredNames& declared);
  void learn_protocols(const Trace& trace, std::size_t position);
  void guess(std::string name, Kind kind);

  Language language_;
  /// By qualified name.
  std::map<std::string, Kind, std::less<>> kinds_;
  NameSet protocols_;
  NameSet withdrawn_;
  Lesson lesson_ = Lesson::none;
};

}  // namespace ivarfit::source
