#include "fix/fixer.h"

#include <llvm/Support/FileSystem.h>

#include <algorithm>
#include <set>

#include "advice/ivar_lists.h"
#include "fix/rewrite/reorder.h"
#include "project/source_files.h"
#include "support/error.h"

namespace ivarfit::fix {
namespace {

/// The new order of each ivar list, or of the record, in which something moves.
std::vector<Reordering> reorderings_of(const advice::Suggestion& suggestion) {
  std::set<const Field*> moved;
  for (const advice::Edit& edit : suggestion.edits) moved.insert(edit.fields.begin(), edit.fields.end());
  const std::vector<Field>& fields = suggestion.type->fields;
  std::vector<Reordering> lists;
  for (const Field& field : fields) {
    if (&field == &fields.front() || !advice::in_one_list(*(&field - 1), field)) lists.emplace_back();
    if (field.is_spacer() || field.origin == Origin::synthesized || field.is_base_or_vtable()) continue;
    lists.back().fields.push_back(field);
    lists.back().moved.push_back(moved.contains(&field));
  }
  std::erase_if(lists, [](const Reordering& list) { return std::ranges::count(list.moved, true) == 0; });
  for (Reordering& list : lists) {
    for (const Field& field : suggestion.advised.fields) {
      const auto is_it = [&field](const Field& other) {
        return other.name == field.name && other.location == field.location;
      };
      const auto found = std::ranges::find_if(list.fields, is_it);
      if (found != list.fields.end())
        list.order.push_back(static_cast<std::size_t>(found - list.fields.begin()));
    }
  }
  return lists;
}

bool is_writable(const std::string& path) {
  const llvm::ErrorOr<llvm::sys::fs::perms> permissions = llvm::sys::fs::getPermissions(path);
  return permissions && (*permissions & llvm::sys::fs::all_write) != 0 && llvm::sys::fs::can_write(path);
}

}  // namespace

Fixer::Fixer(const Report& report, const std::vector<const Type*>& types, FixRequest request)
    : original_(report), request_(std::move(request)), surroundings_(request_.paths, request_.named_types) {
  const KeyedTypes keys(report);
  for (const Type* type : types) chosen_.push_back(keys.key_of(*type));
  while (run_round()) continue;
  std::erase_if(edits_, [](const auto& entry) { return entry.second.before == entry.second.after; });
}

std::vector<const Type*> Fixer::types() const {
  const KeyedTypes keys(result());
  std::vector<const Type*> types;
  for (const TypeKey& key : chosen_) types.push_back(keys.find(key));
  return types;
}

bool Fixer::run_round() {
  declined_.clear();
  const advice::Advice advice =
      advice::advise(types(), result(), {.all = request_.all, .reorders_only = true});
  std::vector<Fix> waiting = plan(advice);
  while (!waiting.empty()) {
    // A class's advice has to wait for its superclass's, and two edits cannot share a stretch of text.
    std::set<const Type*> changing;
    for (const Fix& fix : waiting) changing.insert(fix.suggestion->type);
    std::vector<Fix> batch;
    const auto overlaps = [&batch](const Splice& splice) {
      return std::ranges::any_of(batch, [&](const Fix& fix) {
        return std::ranges::any_of(fix.splices, [&](const Splice& other) {
          return other.begin <= splice.end && splice.begin <= other.end && other.path == splice.path;
        });
      });
    };
    for (const Fix& fix : waiting) {
      const Type* above = result().superclass_of(*fix.suggestion->type);
      while (above != nullptr && !changing.contains(above)) above = result().superclass_of(*above);
      if (above == nullptr && std::ranges::none_of(fix.splices, overlaps)) batch.push_back(fix);
    }

    std::span<const Fix> trial = batch;
    std::optional<std::string> fault = try_fixes(trial);
    while (fault && trial.size() > 1) fault = try_fixes(trial = trial.first(trial.size() / 2));
    if (!fault) return true;
    const advice::Suggestion* culprit = trial.front().suggestion;
    declined_.push_back({culprit->type, "read again with the change, " + *fault});
    std::erase_if(waiting, [culprit](const Fix& fix) { return fix.suggestion == culprit; });
  }
  return false;
}

std::vector<Fixer::Fix> Fixer::plan(const advice::Advice& advice) {
  std::vector<Fix> fixes;
  for (const advice::Alternatives& alternatives : advice.types) {
    const advice::Suggestion& suggestion = alternatives.front();
    std::optional<std::string> reason = reason_to_decline(suggestion);
    if (!reason) {
      reason = failure_of([&] {
        surroundings_.check(suggestion, result());
        fixes.push_back({&suggestion, splices_for(suggestion)});
      });
    }
    if (reason) declined_.push_back({suggestion.type, *reason});
  }
  return fixes;
}

const std::string& Fixer::text_of(const std::string& path) {
  if (const auto known = edits_.find(path); known != edits_.end()) return known->second.after;
  const std::string text = load_source(path);
  return edits_.emplace(path, FileEdit{text, text}).first->second.after;
}

std::vector<Fixer::Splice> Fixer::splices_for(const advice::Suggestion& suggestion) {
  std::vector<Splice> splices;
  for (const Reordering& list : reorderings_of(suggestion)) {
    const Atom file = list.fields.front().location.file;
    if (std::ranges::any_of(list.fields, [file](const Field& field) { return field.location.file != file; }))
      throw Error("it has #include among its fields");
    const std::string path = real_path(file.str());
    const std::string& before = text_of(path);
    if (!is_writable(path)) throw Error("{} is read-only", file);
    const std::string after = reorder_fields(before, *suggestion.type, list);
    const auto [old_begin, new_begin] = std::ranges::mismatch(before, after);
    const auto [old_end, new_end] = std::mismatch(before.rbegin(), std::make_reverse_iterator(old_begin),
                                                  after.rbegin(), std::make_reverse_iterator(new_begin));
    splices.push_back({path, static_cast<std::size_t>(old_begin - before.begin()),
                       static_cast<std::size_t>(old_end.base() - before.begin()),
                       std::string(new_begin, new_end.base())});
  }
  return splices;
}

std::optional<std::string> Fixer::try_fixes(std::span<const Fix> fixes) {
  std::vector<const advice::Suggestion*> applied;
  std::vector<Splice> splices;
  for (const Fix& fix : fixes) {
    applied.push_back(fix.suggestion);
    splices.insert(splices.end(), fix.splices.begin(), fix.splices.end());
  }
  std::ranges::sort(splices, std::greater(), &Splice::begin);
  FileEdits edits = edits_;
  for (const Splice& splice : splices)
    edits.at(splice.path).after.replace(splice.begin, splice.end - splice.begin, splice.text);

  EditedFiles texts;
  for (const auto& [path, edit] : edits) texts[path] = edit.after;
  Report report;
  std::optional<std::string> fault = failure_of([&] { report = request_.read_again(std::move(texts)); });
  if (!fault) fault = find_fault(result(), report, applied);
  if (fault) return fault;
  edits_ = std::move(edits);
  edited_ = std::move(report);
  return std::nullopt;
}

}  // namespace ivarfit::fix
