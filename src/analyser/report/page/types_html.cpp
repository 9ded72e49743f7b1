#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <array>

#include "layout/estimate.h"
#include "report/page/entries.h"
#include "report/page/html.h"
#include "report/page/overview.h"
#include "report/words/advice_words.h"
#include "report/words/type_words.h"

namespace ivarfit::report {
namespace {

/// The fields that a suggestion touches, under their names before and after it.
std::vector<Atom> touched_by(const advice::Suggestion& suggestion) {
  std::vector<Atom> names;
  for (const advice::Edit& edit : suggestion.edits) {
    for (const Field* field : edit.fields)
      names.push_back(field != nullptr ? field->name : advice::flags_name(*suggestion.type));
  }
  return names;
}

class TypesTable {
 public:
  TypesTable(Page& page, const Selection& types, const Report& report, const advice::Advice& advice,
             const counts::Census* census)
      : page_(page), report_(report), census_(census) {
    for (std::size_t index = 0; index < types.size(); ++index) entry_numbers_[types[index]] = index;
    for (const advice::Alternatives& alternatives : advice.types) {
      alternatives_[alternatives.front().type] = &alternatives;
      for (const advice::Effect& effect : llvm::drop_begin(alternatives.back().forecast.effects)) {
        Gain& gain = inherited_gains_[effect.type];
        if (saved_by(effect) > gain.bytes) gain = {saved_by(effect), alternatives.front().type};
      }
    }
    page_.filters.assign(type_filters.begin(), type_filters.end());
    page_.filters.emplace_back("Advice");
    page_.columns = {
        {"Type", "name"},
        {"Size", "number",
         "sizeof or class_getInstanceSize. ~ marks an estimate, and … a base of unknown size"},
        {"Stride", "number", "What a Swift value takes in an array"},
        {"Bucket", "number", "malloc_size"},
        {"Waste", "number", "Holes, tail padding and slack"},
        {"Can save", "number", "Bytes an instance. ↓ is saved in a subclass, and ↑ by changing a superclass"},
        {"Count", "number", "Live instances"},
        {"Total", "number", "What the live instances take"},
        {"In use", "bar", "Where one instance's bytes go"},
        {"Certainty", "badge"}};
  }

  Page::Entry entry_for(const Type& type) {
    constexpr std::array<Page::Tone, 3> tones{"good", "warning", "bad"};
    const advice::Alternatives* alternatives = alternatives_.lookup(&type);
    const bool mismatch = census_ != nullptr && census_->is_mismatch(type);
    Page::Entry entry = entry_of(type);
    entry.traits.emplace_back(alternatives != nullptr ? "with advice" : "without advice");
    entry.tone = mismatch ? "bad" : tones.at(static_cast<std::size_t>(type.certainty()));
    entry.cost = cost_of(type, report_);
    std::ranges::move(size_cells(type, entry.cost), std::back_inserter(entry.cells));
    entry.cells.push_back(saving_cell(type));
    std::ranges::move(live_cells(type), std::back_inserter(entry.cells));
    entry.cells.push_back({.value = entry.cost ? std::optional(-entry.cost->waste_percent()) : std::nullopt});
    entry.cells.push_back({std::string(mismatch ? "mismatch" : name_of(type.certainty()))});

    entry.panels.push_back({"Today", sizes_caption(type, report_), page_.add_layout(type, report_)});
    add_facts(entry, type);
    if (alternatives != nullptr) add_advice(entry, *alternatives);
    if (const Gain gain = inherited_gains_.lookup(&type); gain.bytes != 0) {
      entry.notes.push_back(
          {.title = fmt::format("The advice for {} saves {} here", gain.from->name, bytes(gain.bytes)),
           .tone = "good",
           .entry = entry_numbers_.lookup(gain.from)});
    }
    return entry;
  }

 private:
  /// What a class gains from the advice for one of its ancestors.
  struct Gain {
    std::uint64_t bytes = 0;
    const Type* from = nullptr;
  };

  [[nodiscard]] std::uint64_t saved_by(const advice::Effect& effect) const {
    return saving_of(effect, report_.target, report_.allocator);
  }

  /// Size, stride, bucket and waste.
  [[nodiscard]] std::vector<Page::Cell> size_cells(const Type& type, const std::optional<Cost>& cost) const {
    if (cost && type.is_swift_value())
      return {number_cell(cost->size), number_cell(type.stride()), {}, number_cell(cost->waste())};
    if (cost)
      return {number_cell(cost->size), {}, number_cell(cost->malloc_size), number_cell(cost->waste())};
    if (type.certainty() == Certainty::unknown) return {{"?"}, {}, {}, {}};
    if (const std::optional<Estimate> estimate = estimate_of(type, report_))
      return {number_cell(estimate->size, "~"), {}, number_cell(estimate->malloc_size, "~"), {}};
    return {number_cell(type.resolved.bytes_over_base, "…+"), {}, {}, {}};
  }

  [[nodiscard]] Page::Cell saving_cell(const Type& type) const {
    const advice::Alternatives* alternatives = alternatives_.lookup(&type);
    if (alternatives == nullptr) {
      const std::uint64_t gain = inherited_gains_.lookup(&type).bytes;
      return gain != 0 ? number_cell(gain, "↑") : Page::Cell{};
    }
    const std::vector<advice::Effect>& effects = alternatives->back().forecast.effects;
    if (const std::uint64_t own = saved_by(effects.front()); own != 0) return number_cell(own);
    std::uint64_t most = 0;
    for (const advice::Effect& effect : effects) most = std::max(most, saved_by(effect));
    return number_cell(most, most != 0 ? "↓" : "");
  }

  /// Count and total.
  [[nodiscard]] std::vector<Page::Cell> live_cells(const Type& type) const {
    if (census_ == nullptr || census_->of(type).count == 0) return {{}, {}};
    const counts::Total total = census_->total_of(type);
    return {number_cell(census_->of(type).count), {rounded_total(total), static_cast<double>(total.bytes)}};
  }

  void add_facts(Page::Entry& entry, const Type& type) const {
    Page::Note& facts = entry.notes.emplace_back(Page::Note{.lines = size_lines(type, report_, Hint::none)});
    for (const Remark& note : type.notes) facts.lines.push_back(note.text);
    if (const counts::Live live = census_ != nullptr ? census_->of(type) : counts::Live{}; live.measured) {
      facts.lines.push_back(fmt::format(
          "Measured: {:.1f} bytes on average over {}{}.", *live.measured, count_of(live.count, "instance"),
          census_->is_mismatch(type) ? ", which is not the predicted size" : ""));
    }
    if (type.certainty() == Certainty::exact) return;
    Page::Note& doubts = entry.notes.emplace_back(
        Page::Note{fmt::format("Why it is {}", name_of(type.certainty())), entry.tone});
    for (const Doubt& doubt : type.all_doubts()) doubts.lines.push_back(sentence_of(doubt));
  }

  void add_advice(Page::Entry& entry, const advice::Alternatives& alternatives) {
    const advice::Suggestion& best = alternatives.back();
    entry.panels.front().marked = touched_by(best);
    entry.panels.push_back({alternatives.size() == 1 ? "Advised" : "Advised, the last way",
                            sizes_caption(best.advised, report_), page_.add_layout(best.advised, report_),
                            touched_by(best)});
    for (const advice::Suggestion& suggestion : alternatives) {
      Page::Note note{.title = fmt::format("{}{}: {}", &suggestion == &alternatives.front() ? "" : "Or: ",
                                           title_of(suggestion), outcome_of(suggestion, report_)),
                      .tone = "good",
                      .steps = steps_of(suggestion)};
      for (const std::string& cost : costs_of(suggestion, report_)) note.lines.push_back("cost: " + cost);
      std::ranges::move(remarks_on(suggestion, report_, census_), std::back_inserter(note.lines));
      entry.notes.push_back(std::move(note));
    }
  }

  Page& page_;
  const Report& report_;
  const counts::Census* census_;
  llvm::DenseMap<const Type*, std::size_t> entry_numbers_;
  llvm::DenseMap<const Type*, const advice::Alternatives*> alternatives_;
  llvm::DenseMap<const Type*, Gain> inherited_gains_;
};

}  // namespace

void types_html(llvm::raw_ostream& out, std::string_view title, const Selection& types, const Report& report,
                const advice::Advice& advice, const counts::Census* census, bool by_module,
                std::span<const std::string> messages) {
  Page page;
  page.title = title;
  page.subtitle = subtitle_of(report);
  page.notices = notices_of(report, report.problems, messages);
  TypesTable table(page, types, report, advice, census);
  for (const Type* type : types) page.entries.push_back(table.entry_for(*type));
  tell_namesakes_apart(page.entries);
  add_overview(page, types, report, advice, census, by_module);
  page.write(out);
}

}  // namespace ivarfit::report
