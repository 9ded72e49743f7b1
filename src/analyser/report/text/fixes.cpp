#include "report/text/fixes.h"

#include <algorithm>

#include "layout/cost.h"
#include "layout/spans.h"
#include "report/json/json_output.h"
#include "report/words/advice_words.h"
#include "report/words/diff_words.h"
#include "report/words/type_words.h"

namespace ivarfit::report {
namespace {

/// A field can also differ because it holds a struct that shrank.
bool was_reordered(const diff::Change& change) {
  return !std::ranges::equal(fields_by_offset(*change.before), fields_by_offset(*change.after), {},
                             &Field::name, &Field::name);
}

}  // namespace

void fixes_text(Writer& out, const FixView& view) {
  std::vector<Row> rows;
  for (const diff::Change& change : view.diff.changes) {
    if (change.before == nullptr || change.after == nullptr || (!was_reordered(change) && change.growth == 0))
      continue;
    const std::string_view verb = view.written ? "reordered" : "reorders";
    rows.push_back({{std::string(was_reordered(change) ? verb : "gains"), Style::good},
                    {change.type().name.str(), Style::bold},
                    {sizes_of(change, view.diff)},
                    {place_of(change.type()), Style::dim}});
  }
  for (const fix::Declined& declined : view.declined)
    rows.push_back({{"declined", Style::warning},
                    {declined.type->name.str(), Style::bold},
                    {declined.reason, Style::plain, true}});
  out.table(rows, "llll");
  if (!rows.empty()) out.line();
  if (view.files.empty()) {
    out.line("Nothing to reorder; no file changed.");
  } else {
    out.line(fmt::format("{} {}. The sizes are from reading the new source.",
                         view.written ? "Changed" : "The patch changes", series_of(view.files, 5)));
  }
  if (view.by_hand != 0)
    out.line(
        fmt::format("`ivarfit advise` has more for {}, to be done by hand.", count_of(view.by_hand, "type")));
}

void fixes_json(llvm::raw_ostream& out, const FixView& view) {
  llvm::json::OStream json(out, 1);
  const auto put_fixed = [&](const diff::Change& change) {
    if (change.before == nullptr || change.after == nullptr) return;
    const std::optional<Cost> before = cost_of(*change.before, *view.diff.before);
    const std::optional<Cost> after = cost_of(*change.after, *view.diff.after);
    if (!was_reordered(change) && (!before || !after || before->size == after->size)) return;
    const bool is_value = change.type().is_swift_value();
    const auto put = [&json](llvm::StringRef key, const std::optional<Cost>& cost,
                             std::uint64_t Cost::* figure) {
      json.attribute(key, cost ? std::optional(*cost.*figure) : std::nullopt);
    };
    json.object([&] {
      put_identity(json, change.type());
      json.attribute("reordered", was_reordered(change));
      put("old_size", before, &Cost::size);
      put("size", after, &Cost::size);
      put("old_malloc_size", is_value ? std::nullopt : before, &Cost::malloc_size);
      put("malloc_size", is_value ? std::nullopt : after, &Cost::malloc_size);
      if (!is_value) return;
      put("old_stride", before, &Cost::malloc_size);
      put("stride", after, &Cost::malloc_size);
    });
  };
  json.object([&] {
    put_heading(json, *view.diff.after);
    json.attributeArray("fixed", [&] { std::ranges::for_each(view.diff.changes, put_fixed); });
    json.attributeArray("declined", [&] {
      for (const fix::Declined& declined : view.declined) {
        json.object([&] {
          put_identity(json, *declined.type);
          json.attribute("reason", json_text(declined.reason));
        });
      }
    });
    put_sentences(json, "files", view.files);
  });
  out << '\n';
}

}  // namespace ivarfit::report
