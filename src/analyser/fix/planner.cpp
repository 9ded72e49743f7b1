// The checks go from the cheapest to the dearest: the layout, the file, the text of the declarations, and
// last every use in the project, for which function bodies have to be parsed.
#include "fix/planner.h"

#include <algorithm>

#include "fix/rewrite/brackets.h"
#include "fix/rewrite/declarations.h"
#include "fix/safety/fix_checks.h"
#include "fix/safety/ownership.h"
#include "fix/safety/surroundings.h"
#include "support/error.h"

namespace ivarfit::fix {

Planner::Planner(const FixRequest& request, Texts& texts)
    : request_(request),
      texts_(texts),
      neighbourhood_(request.paths),
      survey_(neighbourhood_, request.find_uses) {}

Plan Planner::plan(std::span<const Type* const> types, const Report& report) {
  Plan plan;
  swift_declarations_.emplace(texts_, report.target);
  if (!swift_project_) swift_project_.emplace(neighbourhood_, report.target);
  for (advice::Suggestion& suggestion : careful_suggestions(types, report, plan.declined)) {
    std::vector<Splice> splices;
    std::optional<std::string> reason = reason_to_decline(suggestion);
    const bool is_swift = advice::is_swift(*suggestion.type);
    if (!reason && is_swift)
      reason = find_reordered_effects(swift_declarations_->of(*suggestion.type), suggestion);
    if (!reason) {
      reason = failure_of([&] {
        splices = is_swift ? std::vector{swift_declarations_->splice_for(suggestion)}
                           : splices_for(suggestion, texts_);
      });
    }
    if (reason) {
      plan.declined.push_back({suggestion.type, *reason});
    } else {
      plan.fixes.push_back({std::move(suggestion), std::move(splices)});
    }
  }
  drop_observed(plan, report);
  return plan;
}

std::optional<std::string> Planner::reason_to_leave(const Type& type) {
  if (std::optional<std::string> reason = reason_to_decline(type)) return reason;
  for (const Field& field : type.fields) {
    if (field.location.file.empty() || field.origin == Origin::synthesized || field.is_base_or_vtable())
      continue;
    const auto [entry, is_new] = protected_files_.try_emplace(field.location.file);
    if (is_new) {
      const IndexedText& file = texts_.of(field.location.file);
      entry->second = reason_not_to_edit(file.path(), file.text(), neighbourhood_.roots());
    }
    if (entry->second) return entry->second;
  }
  std::string_view name = plain_name(type.name);
  if (advice::is_swift(type)) {
    const swift::syntax::TypeDeclaration& declaration = swift_declarations_->of(type);
    if (std::optional<std::string> reason = reason_to_decline(declaration)) return reason;
    if (std::optional<std::string> reason = swift_project_->reason_to_decline(declaration)) return reason;
    name = declaration.name;
  }
  const auto& named = request_.named_types;
  if (!type.is_class() && std::ranges::count(named, type.name) + std::ranges::count(named, name) == 0)
    return fmt::format("a struct may be a file or wire format; if this is not, pass --type {}", name);
  return std::nullopt;
}

/// The advice that a person gets may part fields from their comment, or release objects in another order.
/// They can judge that and we cannot, so types that have advice are asked about again, with both ruled out.
std::vector<advice::Suggestion> Planner::careful_suggestions(std::span<const Type* const> types,
                                                             const Report& report,
                                                             std::vector<Declined>& declined) {
  advice::AdviceOptions options{.all = request_.all, .reorders_only = true};
  std::map<const Type*, advice::FieldGroups> groups;
  std::vector<const Type*> candidates;
  for (const advice::Alternatives& alternatives : advice::advise(types, report, options).types) {
    const Type& type = *alternatives.front().type;
    std::optional<std::string> reason;
    const std::optional<std::string> failure = failure_of([&] {
      reason = reason_to_leave(type);
      if (!reason)
        groups[&type] = advice::is_swift(type) ? swift_declarations_->commented_groups(type)
                                               : commented_groups(type, texts_);
    });
    if (reason || failure) {
      declined.push_back({&type, reason ? *reason : *failure});
    } else {
      candidates.push_back(&type);
    }
  }
  options.groups = &groups;
  std::vector<advice::Suggestion> suggestions;
  for (advice::Alternatives& alternatives : advice::advise(candidates, report, options).types)
    groups.erase(suggestions.emplace_back(std::move(alternatives.front())).type);
  for (const Type* type : candidates) {
    if (!groups.contains(type)) continue;
    declined.push_back(
        {type, groups[type].empty()
                   ? "the smaller order would release the objects that it holds in another order"
                   : "the smaller order would part fields from the comment that groups them"});
  }
  return suggestions;
}

void Planner::drop_observed(Plan& plan, const Report& report) {
  const auto decline_where = [&plan](const auto& find_reason) {
    std::erase_if(plan.fixes, [&](const Fix& fix) {
      const std::optional<std::string> reason = find_reason(fix.suggestion);
      if (reason) plan.declined.push_back({fix.suggestion.type, *reason});
      return reason.has_value();
    });
  };
  const ClassSurroundings classes(neighbourhood_, report);
  decline_where([&](const advice::Suggestion& suggestion) {
    return suggestion.type->is_class() ? classes.reason_to_decline(suggestion) : std::nullopt;
  });

  std::vector<const Type*> types;
  types.reserve(plan.fixes.size());
  for (const Fix& fix : plan.fixes) {
    if (!advice::is_swift(*fix.suggestion.type)) types.push_back(fix.suggestion.type);
  }
  survey_.cover(types);
  decline_where([&](const advice::Suggestion& suggestion) {
    return advice::is_swift(*suggestion.type) ? std::nullopt
                                              : find_disturbed(survey_.uses_of(*suggestion.type), suggestion);
  });
}

}  // namespace ivarfit::fix
