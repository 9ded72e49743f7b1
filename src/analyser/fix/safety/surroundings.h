#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "advice/suggestion.h"
#include "fix/safety/neighbourhood.h"
#include "fix/uses/uses.h"

// Whether the rest of the project, which need not have been an input, forbids a reordering.
namespace ivarfit::fix {

/// The first of `uses` that the new order would disturb.
std::optional<std::string> find_disturbed(const std::vector<Use>& uses, const advice::Suggestion& suggestion);

/// What the tokens of the project say about its Objective-C classes.
class ClassSurroundings {
 public:
  ClassSurroundings(const Neighbourhood& neighbourhood, const Report& report);

  /// A subclass that was not read and could grow, or code that asks the runtime for the ivars.
  [[nodiscard]] std::optional<std::string> reason_to_decline(const advice::Suggestion& suggestion) const;

 private:
  /// A call that lists a class's ivars in their order, or gives their offsets.
  struct Reflection {
    Neighbourhood::Mention call;
    /// It can be given any class, and so concerns classes that its file does not name.
    bool is_general = false;
  };

  void add_reflections(const Neighbourhood::Mention& first, bool lists_ivars);
  [[nodiscard]] std::vector<Neighbourhood::Mention> descendants_of(const Type& type) const;

  const Neighbourhood& neighbourhood_;
  std::set<std::string_view> implemented_;
  std::vector<Reflection> reflections_;
};

}  // namespace ivarfit::fix
