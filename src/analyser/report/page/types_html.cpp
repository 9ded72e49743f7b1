#include <algorithm>

#include "report/modules.h"
#include "report/page/html.h"
#include "report/page/page.h"
#include "report/summary.h"
#include "report/words/advice_words.h"
#include "report/words/heap_words.h"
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

class TypesPage {
 public:
  TypesPage(std::string_view title, const Selection& types, const Report& report,
            const advice::Advice& advice, const counts::Census* census, bool by_module)
      : report_(report), census_(census), advice_(advice) {
    for (const advice::Alternatives& alternatives : advice_.types)
      alternatives_[alternatives.front().type] = &alternatives;
    page_.title = title;
    page_.subtitle = fmt::format("{} · {} allocator", report.target.description(), name_of(report.allocator));
    page_.columns = {{"Type", "name"},
                     {"Size", "number"},
                     {"Bucket", "number"},
                     {"Waste", "number"},
                     {"Can save", "number"}};
    if (census != nullptr)
      page_.columns.insert(page_.columns.end(), {{"Count", "number"}, {"Total", "number"}});
    page_.columns.insert(page_.columns.end(), {{"In use", "bar"}, {"Layout", "badge"}});
    for (const Type* type : types) page_.entries.push_back(entry_for(*type));
    add_totals(types);
    if (by_module) {
      add_modules(types);
    } else {
      add_most_wasteful(types);
    }
  }

  void write(llvm::raw_ostream& out) const { page_.write(out); }

 private:
  Page::Entry entry_for(const Type& type) {
    const std::optional<Cost> cost = cost_of(type, report_);
    const advice::Alternatives* alternatives = alternatives_.lookup(&type);
    const bool mismatch = census_ != nullptr && census_->is_mismatch(type);
    constexpr std::array<Page::Tone, 3> tones{"good", "warning", "bad"};
    Page::Entry entry{
        .cells = {type.name.str()},
        .tone = mismatch ? "bad" : tones.at(static_cast<std::size_t>(type.certainty())),
        .heading = heading_of(type),
        .place =
            place_of(type) +
            (type.owner.module.empty() ? "" : " · " + module_title(type.owner.module, type.owner.is_test)),
        .cost = cost};
    if (!cost && type.certainty() != Certainty::unknown)
      entry.partial_size = fmt::format("{} + {}", type.resolved.unknown_base, type.resolved.bytes_over_base);
    const auto add = [&entry](bool known, auto number) {
      entry.cells.emplace_back();
      if (known) entry.cells.back() = static_cast<double>(number);
    };
    for (const std::uint64_t number :
         {cost ? cost->size : 0, cost ? cost->malloc_size : 0, cost ? cost->waste() : 0})
      add(cost.has_value(), number);
    const std::uint64_t saving =
        alternatives != nullptr
            ? saving_of(alternatives->back().forecast.effects.front(), report_.target, report_.allocator)
            : 0;
    add(saving != 0, saving);
    if (census_ != nullptr) {
      add(true, census_->of(type).count);
      add(true, census_->total_of(type).bytes);
    }
    add(cost.has_value(), cost ? 1 - cost->waste_percent() / 100 : 0);
    entry.cells.emplace_back(std::string(mismatch ? "mismatch" : name_of(type.certainty())));

    entry.panels.push_back({"Today", sizes_caption(type, report_), page_.add_layout(type, report_)});
    add_facts(entry, type);
    if (alternatives != nullptr) add_advice(entry, *alternatives);
    return entry;
  }

  void add_facts(Page::Entry& entry, const Type& type) const {
    Page::Note& facts = entry.notes.emplace_back(Page::Note{.lines = size_lines(type, report_, Hint::none)});
    for (const Remark& note : type.notes) facts.lines.push_back(note.text);
    if (census_ != nullptr && census_->of(type).measured) {
      facts.lines.push_back(
          fmt::format("Measured: {:.1f} bytes on average over {}{}.", *census_->of(type).measured,
                      count_of(census_->of(type).count, "instance"),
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
    entry.panels.push_back({"Advised", sizes_caption(best.advised, report_),
                            page_.add_layout(best.advised, report_), touched_by(best)});
    for (const advice::Suggestion& suggestion : alternatives) {
      Page::Note note{fmt::format("{}: {}", title_of(suggestion), outcome_of(suggestion, report_)), "good",
                      steps_of(suggestion)};
      for (const std::string& cost : costs_of(suggestion, report_)) note.lines.push_back("cost: " + cost);
      std::ranges::move(remarks_on(suggestion, report_, census_), std::back_inserter(note.lines));
      entry.notes.push_back(std::move(note));
    }
  }

  void add_totals(const Selection& types) {
    const Totals totals = totals_of(types, report_);
    const LiveTotals live = census_ != nullptr ? live_totals_of(types, report_, *census_) : LiveTotals{};
    const Cost& cost = census_ != nullptr ? live.cost : totals.cost;
    const std::string_view scope = census_ != nullptr ? "live instances" : "one of each";
    page_.figures = {{std::to_string(types.size()), fmt::format("types, {} of known size", totals.sized)},
                     {short_bytes(cost.malloc_size), fmt::format("for {}", scope)},
                     {fmt::format("{:.1f}%", cost.waste_percent()), "holes, padding and slack"},
                     {short_bytes(static_cast<std::uint64_t>(total_saving(advice_, report_, census_))),
                      fmt::format("to save, in {}", count_of(advice_.types.size(), "type"))}};
    page_.whole = {fmt::format("Where the bytes go ({})", scope), {{"", "", cost}}};
    page_.footnotes = describe(totals);
    if (census_ != nullptr) std::ranges::move(describe(live), std::back_inserter(page_.footnotes));
    std::ranges::move(describe_builds(report_), std::back_inserter(page_.footnotes));
    if (census_ != nullptr) {
      for (const std::vector<std::string>& row : rest_of_heap(*census_))
        page_.footnotes.push_back(fmt::format("Not the input's: {} in {} of {}.", row[0], row[2], row[3]));
    }
    for (const Remedy& remedy : best_remedies(types))
      page_.footnotes.push_back(
          fmt::format("To settle {}, {}.", count_of(remedy.types, "type"), remedy.action));
    for (const Remark& problem : report_.problems) page_.footnotes.push_back("Not read: " + problem.text);
  }

  void add_modules(const Selection& types) {
    page_.notable.title = "By module";
    for (const ModuleTotals& module : totals_by_module(types, report_, census_)) {
      const std::uint64_t whole =
          census_ != nullptr ? static_cast<std::uint64_t>(module.live.bytes) : module.bytes;
      Cost cost = census_ != nullptr ? module.live.cost : module.totals.cost;
      // What has only an estimate is mostly its system superclass.
      cost.inherited += whole - std::min(whole, cost.malloc_size);
      cost.malloc_size = whole;
      page_.notable.bars.push_back({module_title(module.name, module.is_test),
                                    (module.totals.estimated != 0 ? "~" : "") + short_bytes(whole), cost});
    }
  }

  void add_most_wasteful(const Selection& types) {
    constexpr std::size_t shown = 5;
    std::vector<Page::Bar>& bars = page_.notable.bars;
    for (std::size_t index = 0; index < types.size(); ++index) {
      Cost cost;
      cost.add(page_.entries[index].cost.value_or(Cost{}),
               census_ != nullptr ? census_->of(*types[index]).count : 1);
      if (cost.waste() != 0) bars.push_back({.cost = cost, .entry = index});
    }
    std::ranges::stable_sort(bars, std::greater(), [](const Page::Bar& bar) { return bar.cost.waste(); });
    bars.resize(std::min(bars.size(), shown));
    for (Page::Bar& bar : bars) {
      bar.label = types[*bar.entry]->name;
      bar.value = short_bytes(bar.cost.waste());
      bar.cost.inherited = bar.cost.fields = 0;
    }
    page_.notable.title = "Most waste";
  }

  const Report& report_;
  const counts::Census* census_;
  const advice::Advice& advice_;
  llvm::DenseMap<const Type*, const advice::Alternatives*> alternatives_;
  Page page_;
};

}  // namespace

void types_html(llvm::raw_ostream& out, std::string_view title, const Selection& types, const Report& report,
                const advice::Advice& advice, const counts::Census* census, bool by_module) {
  TypesPage(title, types, report, advice, census, by_module).write(out);
}

}  // namespace ivarfit::report
