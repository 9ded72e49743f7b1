#include "report/text/advice.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "report/tables/comment.h"
#include "report/words/advice_words.h"
#include "report/words/type_words.h"

namespace ivarfit::report {
namespace {

std::string joined(const std::vector<std::string>& sentences) {
  return fmt::to_string(fmt::join(sentences, "; "));
}

void write_suggestion(Writer& out, const advice::Suggestion& suggestion, const AdviceView& view,
                      bool is_first) {
  out.write(is_first ? "  " : "  Or: ");
  out.write(title_of(suggestion), Style::bold);
  out.write(": ");
  out.line(outcome_of(suggestion, view.report), Style::good);
  for (const std::string& step : steps_of(suggestion)) out.line("    • " + step);
  for (const std::string& cost : costs_of(suggestion, view.report)) {
    out.write("    cost: ", Style::warning);
    out.line(cost);
  }
  for (const std::string& remark : remarks_on(suggestion, view.report, view.options.census))
    out.line("    " + remark, Style::dim);
}

/// The first field that has to move, which is where the author starts.
Location place_to_start(const advice::Suggestion& suggestion) {
  for (const advice::Edit& edit : suggestion.edits) {
    if (!edit.cases.empty() && !edit.cases.front()->location.file.empty())
      return edit.cases.front()->location;
    for (const Field* field : edit.fields) {
      if (field != nullptr && !field->location.file.empty()) return field->location;
    }
  }
  return location_of(*suggestion.type);
}

}  // namespace

void advice_text(Writer& out, const AdviceView& view) {
  for (const advice::Alternatives& alternatives : view.advice.types) {
    const Type& type = *alternatives.front().type;
    out.write(heading_of(type), Style::bold);
    out.write(fmt::format("  {} · ", place_of(type)), Style::dim);
    out.line(name_of(type.certainty()), style_of(type.certainty()));
    for (const advice::Suggestion& suggestion : alternatives)
      write_suggestion(out, suggestion, view, &suggestion == &alternatives.front());
    out.line();
  }
  for (const std::string& line : describe(view.advice, view.report, view.options)) out.line(line);
  if (view.fixable != 0)
    out.line(fmt::format("--patch prints, and --fix makes, {} where that is safe.",
                         count_of(view.fixable, "plain reordering")));
}

void advice_markdown(llvm::raw_ostream& out, const AdviceView& view) {
  out << "### ivarfit advice\n\n";
  for (const std::string& line : describe(view.advice, view.report, view.options))
    out << markdown_text(line) << '\n';
  std::vector<Cells> rows{{"Type", "Gain", "Change", "Cost"}};
  for (const advice::Alternatives& alternatives : view.advice.types) {
    for (const advice::Suggestion& suggestion : alternatives) {
      std::vector<std::string> gains = remarks_on(suggestion, view.report, view.options.census);
      gains.insert(gains.begin(), outcome_of(suggestion, view.report));
      rows.push_back({suggestion.type->name.str(), joined(gains),
                      fmt::format("{}: {}", title_of(suggestion), joined(steps_of(suggestion))),
                      joined(costs_of(suggestion, view.report))});
    }
  }
  if (rows.size() == 1) return;
  out << '\n';
  Comment(out).table(std::move(rows), "llll", 100);
}

void advice_csv(llvm::raw_ostream& out, const AdviceView& view) {
  write_csv_row(
      out, {"name", "certainty", "rule", "malloc_size", "advised_malloc_size", "saving_nano", "saving_xzone",
            "live_saving", "steps", "costs", "file", "line", "stride", "advised_stride"});
  const Report& report = view.report;
  for (const advice::Alternatives& alternatives : view.advice.types) {
    for (const advice::Suggestion& suggestion : alternatives) {
      const Type& type = *suggestion.type;
      const advice::Effect& own = suggestion.forecast.effects.front();
      const auto [before, after] = sizes_of(own, report.target, report.allocator);
      const auto bucket = [&type](advice::Sizes sizes) {
        return type.resolved.unaligned_size && !type.is_swift_value() ? std::to_string(sizes.malloc_size)
                                                                      : "";
      };
      const auto stride = [&type](advice::Sizes sizes) {
        return type.is_swift_value() ? std::to_string(sizes.malloc_size) : "";
      };
      const auto saving = [&](sizing::Allocator allocator) {
        const bool is_known = type.resolved.unaligned_size || !own.over_estimate.empty();
        return is_known ? std::to_string(saving_of(own, report.target, allocator)) : "";
      };
      const counts::Census* census = view.options.census;
      const Location location = location_of(type);
      write_csv_row(
          out, {type.name.str(), std::string(name_of(type.certainty())), std::string(rule_of(suggestion)),
                bucket(before), bucket(after), saving(sizing::Allocator::nano),
                report.target.word_size() == 8 ? saving(sizing::Allocator::xzone) : "",
                census != nullptr ? std::to_string(live_saving_of(suggestion, report, *census)) : "",
                joined(steps_of(suggestion)), joined(costs_of(suggestion, view.report)), location.file.str(),
                location.line != 0 ? std::to_string(location.line) : "", stride(before), stride(after)});
    }
  }
}

std::vector<Finding> advice_findings(const AdviceView& view) {
  std::vector<Finding> findings;
  for (const advice::Alternatives& alternatives : view.advice.types) {
    for (const advice::Suggestion& suggestion : alternatives) {
      std::string message =
          fmt::format("{}: {}. {}: {}", suggestion.type->name, outcome_of(suggestion, view.report),
                      title_of(suggestion), joined(steps_of(suggestion)));
      for (const std::string& remark : remarks_on(suggestion, view.report, view.options.census))
        message += "; " + remark;
      if (const std::vector<std::string> costs = costs_of(suggestion, view.report); !costs.empty())
        message += ". Cost: " + joined(costs);
      // One warning a type; its other ways to save are notes.
      findings.push_back({rule_of(suggestion), &suggestion == &alternatives.front(), suggestion.type,
                          place_to_start(suggestion), std::move(message)});
    }
  }
  return findings;
}

}  // namespace ivarfit::report
