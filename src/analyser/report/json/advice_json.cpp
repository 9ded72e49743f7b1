#include <llvm/ADT/STLExtras.h>

#include "report/json/json_output.h"
#include "report/text/advice.h"
#include "report/words/advice_words.h"

namespace ivarfit::report {
namespace {

/// The sizes of one type, today and as advised.
void put_effect(llvm::json::OStream& json, const advice::Effect& effect, const Report& report) {
  const Type& type = *effect.type;
  const auto known = [&type](std::uint64_t value) {
    return type.resolved.unaligned_size ? std::optional(value) : std::nullopt;
  };
  const advice::Sizes before = advice::sizes_at(type, effect.before, report.target, report.allocator);
  const advice::Sizes after = advice::sizes_at(type, effect.after, report.target, report.allocator);
  json.attribute("size", known(before.size));
  json.attribute("advised_size", known(after.size));
  json.attribute("malloc_size", known(before.malloc_size));
  json.attribute("advised_malloc_size", known(after.malloc_size));
  json.attribute("saving_nano", known(saving_of(effect, report.target, sizing::Allocator::nano)));
  json.attribute("saving_xzone", report.target.word_size() == 8
                                     ? known(saving_of(effect, report.target, sizing::Allocator::xzone))
                                     : std::nullopt);
}

void put_subclasses(llvm::json::OStream& json, const advice::Forecast& forecast, const Report& report) {
  json.attributeArray("subclasses", [&] {
    for (const advice::Effect& effect : llvm::drop_begin(forecast.effects)) {
      const auto size = [&](std::uint64_t unaligned) {
        return advice::sizes_at(*effect.type, unaligned, report.target, report.allocator).size;
      };
      if (!effect.type->resolved.unaligned_size || size(effect.before) == size(effect.after)) continue;
      json.object([&] {
        json.attribute("name", json_text(effect.type->name));
        put_effect(json, effect, report);
      });
    }
  });
  json.attributeArray("unchecked_subclasses", [&] {
    for (const Type* type : forecast.unchecked) json.value(json_text(type->name));
  });
}

void put_suggestion(llvm::json::OStream& json, const advice::Suggestion& suggestion, const AdviceView& view) {
  const Type& type = *suggestion.type;
  put_identity(json, type);
  json.attribute("rule", json_text(rule_of(suggestion)));
  put_effect(json, suggestion.forecast.effects.front(), view.report);
  if (!type.resolved.unaligned_size) {
    json.attribute("unknown_base", json_text(type.resolved.unknown_base));
    json.attribute("bytes_over_base", type.resolved.bytes_over_base);
    json.attribute("advised_bytes_over_base", suggestion.advised.resolved.bytes_over_base);
  }
  if (const counts::Census* census = view.options.census) {
    json.attribute("count", census->of(type).count);
    json.attribute("live_saving", live_saving_of(suggestion, view.report, *census));
  }
  put_sentences(json, "steps", steps_of(suggestion));
  put_sentences(json, "costs", costs_of(suggestion));
  json.attributeBegin("order");
  json.rawValue([&](llvm::raw_ostream& out) {
    llvm::json::OStream line(out);
    line.array([&] {
      for (const Field& field : suggestion.advised.fields) {
        if (!field.is_spacer()) line.value(json_text(field.name));
      }
    });
  });
  json.attributeEnd();
  put_subclasses(json, suggestion.forecast, view.report);
  json.attribute("reorders_only", suggestion.reorders_only);
  json.attribute("proved_smallest", suggestion.proved_smallest);
  json.attribute("proved_fewest_moves", suggestion.proved_fewest_moves);
}

}  // namespace

void advice_json(llvm::raw_ostream& out, const AdviceView& view) {
  const advice::Advice& advice = view.advice;
  llvm::json::OStream json(out, 1);
  json.object([&] {
    put_heading(json, view.report);
    json.attributeArray("advice", [&] {
      for (const advice::Alternatives& alternatives : advice.types) {
        for (const advice::Suggestion& suggestion : alternatives)
          json.object([&] { put_suggestion(json, suggestion, view); });
      }
    });
    json.attributeObject("totals", [&] {
      json.attribute("examined", advice.examined);
      json.attribute("advised", advice.types.size());
      json.attribute("unknown", advice.unknown);
      json.attribute("without_total", advice.without_total);
      json.attribute("too_large", advice.too_large);
      json.attribute("saving", total_saving(advice, view.report, nullptr));
      if (view.options.census != nullptr)
        json.attribute("live_saving", total_saving(advice, view.report, view.options.census));
    });
    put_sentences(json, "problems", view.report.problems);
  });
  out << '\n';
}

}  // namespace ivarfit::report
