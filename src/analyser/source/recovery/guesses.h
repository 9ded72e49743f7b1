#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "project/options.h"
#include "source/sdk/prelude.h"

namespace ivarfit::source {

/// What an undeclared name is taken to be, from the way that the source uses it.
struct Guess {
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

  /// With its namespaces.
  std::string name;
  Kind kind = Kind::pointee;

  [[nodiscard]] bool is_macro() const { return kind >= Kind::macro; }
};

/// The guesses made for one file, and the header that declares them to its next parse. Files share none: a
/// name may mean something else in another.
class Guesses {
 public:
  explicit Guesses(Language language) : language_(language) {}

  /// These return whether declarations() changed.
  bool add(const Guess& guess);
  bool add_protocol(std::string_view name) { return protocols_.emplace(name).second; }
  /// For a name that the source declares after all. It is never guessed again.
  bool withdraw(const std::string& name);

  [[nodiscard]] bool has(std::string_view name) const { return kinds_.contains(name); }
  [[nodiscard]] std::string declarations() const;

 private:
  Language language_;
  std::map<std::string, Guess::Kind, std::less<>> kinds_;
  NameSet protocols_;
  NameSet withdrawn_;
};

}  // namespace ivarfit::source
