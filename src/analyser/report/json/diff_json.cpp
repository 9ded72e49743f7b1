#include <algorithm>

#include "layout/cost.h"
#include "report/json/json_output.h"
#include "report/text/diff.h"
#include "report/words/diff_words.h"

namespace ivarfit::report {
namespace {

llvm::json::Value version_json(const Type* type, const Report& report) {
  if (type == nullptr) return nullptr;
  const std::optional<Cost> cost = cost_of(*type, report);
  llvm::json::Object version{{"size", cost ? std::optional(cost->size) : std::nullopt},
                             {"malloc_size", cost ? std::optional(cost->malloc_size) : std::nullopt},
                             {"unknown_base", json_text_or_null(type->resolved.unknown_base)},
                             {"bytes_over_base", cost ? std::nullopt : diff::gated_size(*type, report)},
                             {"superclass", json_text_or_null(type->as_class.superclass)},
                             {"certainty", json_text(name_of(type->certainty()))}};
  if (type->is_swift_value()) {
    version["malloc_size"] = nullptr;
    version["stride"] = cost ? std::optional(type->stride()) : std::nullopt;
  }
  return version;
}

llvm::json::Value field_version_json(const Field* field) {
  if (field == nullptr) return nullptr;
  llvm::json::Object object{
      {"type", json_text(field->type)}, {"size", field->size}, {"alignment", field->alignment}};
  if (field->bits) object["bit_width"] = field->bits->width;
  return object;
}

void put_field_change(llvm::json::OStream& json, const diff::FieldChange& field) {
  json.attribute("name", json_text((field.after != nullptr ? field.after : field.before)->name));
  json.attribute("change", json_text(diff::field_action_names.at(static_cast<std::size_t>(field.action))));
  json.attribute("old", field_version_json(field.before));
  json.attribute("new", field_version_json(field.after));
}

void put_change(llvm::json::OStream& json, const diff::Change& change, const diff::Diff& diff) {
  put_identity(json, change.type());
  json.attribute("change", json_text(diff::change_kind_names.at(static_cast<std::size_t>(change.kind))));
  json.attribute("verdict", json_text(diff::verdict_names.at(static_cast<std::size_t>(change.verdict))));
  json.attribute("fails", change.fails());
  json.attribute("old", version_json(change.before, *diff.before));
  json.attribute("new", version_json(change.after, *diff.after));
  json.attribute("growth", change.growth);
  if (const auto other = sizes_on_newest_system(change, diff))
    json.attribute("newest_system",
                   llvm::json::Object{{"old_malloc_size", other->first}, {"new_malloc_size", other->second}});
  if (change.is_renamed()) json.attribute("old_name", json_text(change.before->name));
  json.attribute("budget", change.budget);
  if (change.exceeded_live_budget) {
    json.attribute("live_budget", *change.exceeded_live_budget);
    json.attribute("live_bytes", change.live_bytes);
  }
  if (change.count) {
    json.attribute("count", *change.count);
    json.attribute("live_growth", change.live_growth());
  }
  json.attribute("inherited_growth", change.inherited_growth);
  json.attribute("inherited_from", json_text_or_null(change.inherited_from));
  json.attribute("only_inherited", change.is_only_inherited());
  json.attributeArray("fields", [&] {
    for (const diff::FieldChange& field : change.fields) json.object([&] { put_field_change(json, field); });
  });
  put_sentences(json, "reasons", other_causes_of(change, diff));
}

void put_diff_totals(llvm::json::OStream& json, const diff::Diff& diff) {
  for (std::size_t index = 0; index < diff::change_kind_names.size(); ++index) {
    const auto kind = static_cast<diff::ChangeKind>(index);
    const auto listed = static_cast<std::size_t>(std::ranges::count(diff.changes, kind, &diff::Change::kind));
    json.attribute(diff::change_kind_names.at(index),
                   listed + (kind == diff::ChangeKind::unchanged ? diff.unchanged : 0));
  }
  json.attribute("unknown", diff.unknown);
  json.attribute("ignored", diff.ignored);
  json.attribute("failures", diff.failures());
  if (diff.counted) json.attribute("live_growth", diff.live_growth());
}

}  // namespace

void diff_json(llvm::raw_ostream& out, const diff::Diff& diff) {
  const std::vector<Remark> problems = diff.problems();
  llvm::json::OStream json(out, 1);
  json.object([&] {
    put_heading(json, *diff.after);
    json.attribute("passed", diff.failures() == 0 && problems.empty());
    json.attribute("fail_on", json_text(fail_on_names.at(static_cast<std::size_t>(diff.fail_on))));
    json.attributeArray("changes", [&] {
      for (const diff::Change& change : diff.changes) json.object([&] { put_change(json, change, diff); });
    });
    json.attributeObject("totals", [&] { put_diff_totals(json, diff); });
    put_sentences(json, "problems", problems);
  });
  out << '\n';
}

}  // namespace ivarfit::report
