#include <llvm/ADT/STLExtras.h>

#include "layout/estimate.h"
#include "layout/rules/swift.h"
#include "report/json/json_output.h"
#include "report/text/advice.h"
#include "report/words/advice_words.h"

namespace ivarfit::report {
namespace {

void put_savings(llvm::json::OStream& json, const advice::Effect& effect, Target target, bool is_known) {
  const auto saving = [&](sizing::Allocator allocator) {
    return std::optional(saving_of(effect, target, allocator));
  };
  json.attribute("saving_nano", is_known ? saving(sizing::Allocator::nano) : std::nullopt);
  json.attribute("saving_xzone",
                 is_known && target.word_size() == 8 ? saving(sizing::Allocator::xzone) : std::nullopt);
}

/// The sizes of one type, today and as advised.
void put_effect(llvm::json::OStream& json, const advice::Effect& effect, const Report& report) {
  const Type& type = *effect.type;
  const bool has_total = type.resolved.unaligned_size.has_value();
  const auto put_if = [&json](bool is_known, llvm::StringRef key, std::uint64_t value) {
    json.attribute(key, is_known ? std::optional(value) : std::nullopt);
  };
  const auto [before, after] = sizes_of(effect, report.target, report.allocator);
  put_if(has_total, "size", before.size);
  put_if(has_total, "advised_size", after.size);
  put_if(has_total && !type.is_swift_value(), "malloc_size", before.malloc_size);
  put_if(has_total && !type.is_swift_value(), "advised_malloc_size", after.malloc_size);
  put_savings(json, effect, report.target, has_total);
  if (!type.is_swift_value()) return;
  json.attribute("stride", before.malloc_size);
  json.attribute("advised_stride", after.malloc_size);
}

void put_advised_estimate(llvm::json::OStream& json, const advice::Suggestion& suggestion,
                          const Report& report) {
  const std::optional<Estimate> before = estimate_of(*suggestion.type, report);
  const std::optional<Estimate> after = estimate_of(suggestion.advised, report);
  if (!before || !after) return;
  json.attributeObject("estimate", [&] {
    json.attribute("os_version", before->os_version);
    json.attribute("size", before->size);
    json.attribute("advised_size", after->size);
    json.attribute("plus_or_minus", before->plus_or_minus);
    json.attribute("malloc_size", before->malloc_size);
    json.attribute("advised_malloc_size", after->malloc_size);
    put_savings(json, suggestion.forecast.effects.front(), report.target, true);
  });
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
  if (!type.swift.name.empty()) json.attribute("swift_name", json_text(type.swift.name));
  json.attribute("rule", json_text(rule_of(suggestion)));
  put_effect(json, suggestion.forecast.effects.front(), view.report);
  if (!type.resolved.unaligned_size) {
    json.attribute("unknown_base", json_text(type.resolved.unknown_base));
    json.attribute("bytes_over_base", type.resolved.bytes_over_base);
    json.attribute("advised_bytes_over_base", suggestion.advised.resolved.bytes_over_base);
  }
  put_advised_estimate(json, suggestion, view.report);
  if (type.is_swift_value()) {
    json.attribute("box_malloc_size", box_malloc_size(type, view.report));
    json.attribute("advised_box_malloc_size", box_malloc_size(suggestion.advised, view.report));
  }
  if (const counts::Census* census = view.options.census) {
    json.attribute("count", census->of(type).count);
    json.attribute("live_saving", live_saving_of(suggestion, view.report, *census));
  }
  put_sentences(json, "steps", steps_of(suggestion));
  put_sentences(json, "costs", costs_of(suggestion, view.report));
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
