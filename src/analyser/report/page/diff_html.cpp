#include <algorithm>
#include <cstdlib>

#include "report/page/entries.h"
#include "report/page/html.h"
#include "report/words/diff_words.h"
#include "report/words/heap_words.h"
#include "report/words/type_words.h"

namespace ivarfit::report {
namespace {

Page::Tone tone_of(const diff::Change& change) {
  if (change.fails()) return "bad";
  if (change.growth == 0) return "plain";
  return change.growth < 0 ? "good" : "warning";
}

Page::Panel version_panel(Page& page, const diff::Change& change, const Type& type, const Report& report) {
  const bool is_old = &type == change.before;
  Page::Panel panel{is_old ? "Old" : "New", sizes_caption(type, report), page.add_layout(type, report)};
  for (const diff::FieldChange& field : change.fields) {
    if (const Field* own = is_old ? field.before : field.after) panel.marked.push_back(own->name);
  }
  return panel;
}

Page::Cell gated_cell(const Type* type, const Report& report) {
  if (type == nullptr) return {};
  const std::optional<std::uint64_t> size = diff::gated_size(*type, report);
  return size ? number_cell(*size, type->resolved.unaligned_size ? "" : "…+") : Page::Cell{"?"};
}

Page::Cell growth_cell(std::int64_t growth, std::string (*words_for)(std::uint64_t)) {
  if (growth == 0) return {.value = 0};
  return {(growth > 0 ? "+" : "−") + words_for(static_cast<std::uint64_t>(std::abs(growth))),
          static_cast<double>(growth)};
}

Page::Entry change_entry(Page& page, const diff::Change& change, const diff::Diff& diff) {
  const std::string kind = change.verdict == diff::Verdict::over_budget
                               ? "over budget"
                               : llvm::StringRef(title_of(change.kind)).lower();
  Page::Entry entry = entry_of(change.type());
  entry.tone = tone_of(change);
  entry.traits.push_back(kind);
  entry.cells.insert(entry.cells.end(), {gated_cell(change.before, *diff.before),
                                         gated_cell(change.after, *diff.after),
                                         growth_cell(change.growth, with_commas),
                                         growth_cell(change.live_growth(), rounded_bytes),
                                         {kind}});
  if (change.before != nullptr)
    entry.panels.push_back(version_panel(page, change, *change.before, *diff.before));
  if (change.after != nullptr)
    entry.panels.push_back(version_panel(page, change, *change.after, *diff.after));

  const std::string verdict = verdict_of(change);
  Page::Note note{fmt::format("{}: {}{}{}", title_of(change.kind), sizes_of(change, diff),
                              verdict.empty() ? "" : ", ", verdict),
                  entry.tone, other_causes_of(change, diff)};
  for (const diff::FieldChange& field : change.fields) note.lines.push_back(describe(field));
  entry.notes.push_back(std::move(note));
  return entry;
}

/// The types that have a size in both versions, as they are in one of them.
Page::Bar version_bar(const diff::Diff& diff, bool is_old) {
  Page::Bar bar{is_old ? "Old" : "New"};
  for (const diff::Change& change : diff.changes) {
    const auto before = change.before != nullptr ? cost_of(*change.before, *diff.before) : std::nullopt;
    const auto after = change.after != nullptr ? cost_of(*change.after, *diff.after) : std::nullopt;
    if (!before || !after) continue;
    bar.cost.add(is_old ? *before : *after, change.count.value_or(1));
  }
  bar.value = rounded_bytes(bar.cost.malloc_size);
  return bar;
}

Page::Chart largest_growth(const diff::Diff& diff) {
  constexpr std::size_t shown = 5;
  Page::Chart chart{"Most growth"};
  for (std::size_t index = 0; index < diff.changes.size(); ++index) {
    const diff::Change& change = diff.changes[index];
    const std::int64_t growth = diff.counted ? change.live_growth() : change.growth;
    if (growth <= 0) continue;
    const auto amount = static_cast<std::uint64_t>(growth);
    chart.bars.push_back({.value = "+" + rounded_bytes(amount), .cost = {.fields = amount}, .entry = index});
  }
  std::ranges::stable_sort(chart.bars, std::greater(), [](const Page::Bar& bar) { return bar.cost.fields; });
  chart.bars.resize(std::min(chart.bars.size(), shown));
  return chart;
}

}  // namespace

void diff_html(llvm::raw_ostream& out, std::string_view old_title, std::string_view new_title,
               const diff::Diff& diff, std::span<const std::string> messages) {
  using enum diff::ChangeKind;
  const auto count = [&diff](diff::ChangeKind kind) {
    return std::ranges::count(diff.changes, kind, &diff::Change::kind);
  };
  const Conclusion conclusion = conclusion_of(diff);
  Page page;
  page.title = old_title == new_title ? fmt::format("{}: old → new", new_title)
                                      : fmt::format("{} → {}", old_title, new_title);
  page.subtitle = subtitle_of(*diff.after);
  page.notices = notices_of(*diff.after, diff.problems(), messages);
  page.figures = {{std::string(conclusion.title()), conclusion.reason, conclusion.passed() ? "good" : "bad"},
                  {std::to_string(count(shrank)), "shrank"},
                  {std::to_string(count(grew_free)), "grew at no cost"},
                  {fmt::format("+{} −{}", count(added), count(removed)), "added and removed"}};
  page.whole = {
      fmt::format("Where the changed types' bytes go ({})", diff.counted ? "live instances" : "one of each"),
      {version_bar(diff, true), version_bar(diff, false)}};
  page.notable = largest_growth(diff);
  page.filters.assign(type_filters.begin(), type_filters.end());
  page.filters.emplace_back("Change");
  page.columns = {{"Type", "name"},
                  {"Old", "number"},
                  {"New", "number"},
                  {"Growth", "number", "Bytes an instance"},
                  {"Live", "number", "Growth over the live instances"},
                  {"Change", "badge"}};
  for (const diff::Change& change : diff.changes) page.entries.push_back(change_entry(page, change, diff));
  tell_namesakes_apart(page.entries);
  page.footnotes = describe(diff);
  page.footnotes.emplace_back(
      "Old and New are malloc_size, or a Swift value's stride. …+ marks the bytes over a base of unknown "
      "size.");
  page.write(out);
}

}  // namespace ivarfit::report
