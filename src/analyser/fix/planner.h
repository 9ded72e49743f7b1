#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "advice/advise.h"
#include "fix/request.h"
#include "fix/rewrite/texts.h"
#include "fix/safety/survey.h"
#include "fix/swift/swift_declarations.h"
#include "fix/swift/swift_project.h"

namespace ivarfit::fix {

struct Fix {
  advice::Suggestion suggestion;
  std::vector<Splice> splices;
};

struct Plan {
  std::vector<Fix> fixes;
  std::vector<Declined> declined;
};

/// Decides which reorderings are safe to make, and works out their text.
class Planner {
 public:
  /// It refers to both.
  Planner(const FixRequest& request, Texts& texts);

  /// For some types of `report`, which was read from the texts as they are now.
  Plan plan(std::span<const Type* const> types, const Report& report);

  [[nodiscard]] const Survey& survey() const { return survey_; }

 private:
  [[nodiscard]] std::optional<std::string> reason_to_leave(const Type& type);
  std::vector<advice::Suggestion> careful_suggestions(std::span<const Type* const> types,
                                                      const Report& report, std::vector<Declined>& declined);
  void drop_observed(Plan& plan, const Report& report);

  const FixRequest& request_;
  Texts& texts_;
  Neighbourhood neighbourhood_;
  Survey survey_;
  std::optional<SwiftProject> swift_project_;
  std::optional<SwiftDeclarations> swift_declarations_;
  /// For each file, why it must not be edited.
  std::map<std::string_view, std::optional<std::string>> protected_files_;
};

}  // namespace ivarfit::fix
