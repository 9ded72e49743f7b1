#include "fix/fixer.h"

#include <algorithm>
#include <map>
#include <set>

#include "support/error.h"

namespace ivarfit::fix {
namespace {

/// A class's advice has to wait for its superclass's, and two edits cannot share a stretch of text.
std::vector<const Fix*> independent_among(const std::vector<Fix>& fixes, const Report& report) {
  std::set<const Type*> changing;
  for (const Fix& fix : fixes) changing.insert(fix.suggestion.type);
  // For each file, where each stretch that is taken begins, by its end.
  std::map<std::string_view, std::map<std::size_t, std::size_t>> taken;
  const auto overlaps = [&taken](const Splice& splice) {
    const auto next = taken[splice.path].lower_bound(splice.begin);
    return next != taken[splice.path].end() && next->second <= splice.end;
  };
  std::vector<const Fix*> batch;
  for (const Fix& fix : fixes) {
    const Type* above = report.superclass_of(*fix.suggestion.type);
    while (above != nullptr && !changing.contains(above)) above = report.superclass_of(*above);
    if (above != nullptr || std::ranges::any_of(fix.splices, overlaps)) continue;
    batch.push_back(&fix);
    for (const Splice& splice : fix.splices) taken[splice.path][splice.end] = splice.begin;
  }
  return batch;
}

}  // namespace

Fixer::Fixer(const Report& report, const std::vector<const Type*>& types, FixRequest request)
    : original_(report), request_(std::move(request)), planner_(request_, texts_) {
  const KeyedTypes keys(report);
  for (const Type* type : types) chosen_.push_back(keys.key_of(*type));
  while (run_round()) continue;
}

std::vector<const Type*> Fixer::types() const {
  const KeyedTypes keys(result());
  std::vector<const Type*> types;
  types.reserve(chosen_.size());
  for (const TypeKey& key : chosen_) types.push_back(keys.find(key));
  return types;
}

bool Fixer::run_round() {
  Plan plan = planner_.plan(types(), result());
  declined_ = std::move(plan.declined);
  while (!plan.fixes.empty()) {
    const std::vector<const Fix*> batch = independent_among(plan.fixes, result());
    std::span<const Fix* const> trial = batch;
    std::optional<std::string> fault = try_fixes(trial);
    while (fault && trial.size() > 1) fault = try_fixes(trial = trial.first(trial.size() / 2));
    if (!fault) return true;
    declined_.push_back({trial.front()->suggestion.type, "read again with the change, " + *fault});
    plan.fixes.erase(plan.fixes.begin() + (trial.front() - plan.fixes.data()));
  }
  return false;
}

std::optional<std::string> Fixer::try_fixes(std::span<const Fix* const> fixes) {
  std::vector<const advice::Suggestion*> applied;
  std::vector<Splice> splices;
  std::set<std::string> changed;
  for (const Fix* fix : fixes) {
    applied.push_back(&fix->suggestion);
    splices.insert(splices.end(), fix->splices.begin(), fix->splices.end());
    for (const Splice& splice : fix->splices) changed.insert(splice.path);
  }
  FileEdits edits = texts_.with(std::move(splices));
  EditedFiles texts;
  for (const auto& [path, edit] : edits) texts[path] = edit.after;

  Report report;
  std::optional<std::string> fault = failure_of([&] { report = request_.read_again(texts); });
  if (!fault) fault = find_fault(result(), report, applied);
  if (!fault) fault = planner_.survey().find_new_error(changed, texts);
  if (fault) return fault;
  texts_.keep(std::move(edits));
  edited_ = std::move(report);
  return std::nullopt;
}

}  // namespace ivarfit::fix
