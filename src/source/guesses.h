#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "source/options.h"
#include "source/prelude.h"
#include "source/statements.h"

namespace ivarfit::source {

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
  };

  using IsDeclared = std::function<bool(std::string_view)>;

  /// Returns whether the faults of a parse taught it anything.
  bool learn(const Trace& trace, const std::vector<Container>& containers, Language language,
             const IsDeclared& is_declared);

  /// For a name that the source declares after all.
  bool withdraw(const std::string& name);

  [[nodiscard]] std::string declarations(Language language) const;

  /// By qualified name.
  [[nodiscard]] const std::map<std::string, Kind, std::less<>>& kinds() const { return kinds_; }

 private:
  void learn_from(const Fault& fault, const Trace& trace, Language language, const IsDeclared& is_declared);
  void learn_type(const Trace& trace, std::size_t position, Language language);
  void guess(std::string name, Kind kind);

  std::map<std::string, Kind, std::less<>> kinds_;
  NameSet withdrawn_;
  bool changed_ = false;
};

}  // namespace ivarfit::source
