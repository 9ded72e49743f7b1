// What advice is worth, in words.
#include <llvm/ADT/STLExtras.h>

#include "layout/estimate.h"
#include "layout/rules/swift.h"
#include "report/words/advice_words.h"
#include "report/words/type_words.h"

namespace ivarfit::report {
namespace {

using advice::Suggestion;

std::string change_in_size(const advice::Effect& effect, const Report& report) {
  const auto [before, after] = sizes_of(effect, report.target, report.allocator);
  return fmt::format("{} → {}", before.malloc_size, after.malloc_size);
}

/// "16 bytes under nano and 0 under xzone".
std::string savings_of(const advice::Effect& effect, Target target) {
  std::string nano = bytes(saving_of(effect, target, sizing::Allocator::nano));
  if (target.word_size() != 8) return nano;
  return fmt::format("{} under nano and {} under xzone", nano,
                     saving_of(effect, target, sizing::Allocator::xzone));
}

bool drops_a_bucket(const advice::Effect& effect, const Report& report) {
  return saving_of(effect, report.target, report.allocator) != 0 ||
         saving_of(effect, report.target, rival_allocator(report).value_or(report.allocator)) != 0;
}

std::string outcome_over_base(const Suggestion& suggestion, const Report& report) {
  const advice::Effect& own = suggestion.forecast.effects.front();
  const std::string change =
      fmt::format("{} → {}", size_over_base(*suggestion.type), size_over_base(suggestion.advised));
  if (own.over_estimate.empty()) return change + "; the bucket is not known";
  if (!drops_a_bucket(own, report)) return change + "; a smaller bucket is not certain";
  return fmt::format("{}, saving at least {}", change, savings_of(own, report.target));
}

void add_remarks_on_boxes(const Suggestion& suggestion, const Report& report,
                          std::vector<std::string>& remarks) {
  const std::optional<std::uint64_t> box = box_malloc_size(*suggestion.type, report);
  if (box && !box_malloc_size(suggestion.advised, report)) {
    remarks.push_back(fmt::format(
        "it then fits an existential's inline buffer of {}, so an `any` value needs no {}-byte box",
        bytes(inline_buffer_size(report.target)), *box));
  }
}

}  // namespace

std::string outcome_of(const Suggestion& suggestion, const Report& report) {
  const Type& type = *suggestion.type;
  const advice::Effect& own = suggestion.forecast.effects.front();
  if (!type.resolved.unaligned_size) return outcome_over_base(suggestion, report);
  const auto [before, after] = sizes_of(own, report.target, report.allocator);
  if (type.is_swift_value()) {
    return fmt::format("stride {}, saving {} a value", change_in_size(own, report),
                       bytes(before.malloc_size - after.malloc_size));
  }
  if (drops_a_bucket(own, report)) {
    return fmt::format("malloc_size {}, saving {}{}", change_in_size(own, report),
                       own.over_estimate.empty() ? "" : "at least ", savings_of(own, report.target));
  }
  if (before.size == after.size)
    return fmt::format("unaligned size {} → {}, in the same {}-byte bucket", own.before, own.after,
                       after.malloc_size);
  if (!own.over_estimate.empty())
    return fmt::format("size {} → {}; a smaller bucket is not certain", before.size, after.size);
  return fmt::format("size {} → {}, in the same {}-byte bucket", before.size, after.size, after.malloc_size);
}

std::vector<std::string> remarks_on(const Suggestion& suggestion, const Report& report,
                                    const counts::Census* census) {
  std::vector<std::string> remarks;
  add_remarks_on_boxes(suggestion, report, remarks);
  if (const advice::Effect& own = suggestion.forecast.effects.front();
      !own.over_estimate.empty() && drops_a_bucket(own, report))
    remarks.push_back(fmt::format("the size of {} is an estimate, and the saving holds over its whole range",
                                  suggestion.type->resolved.range->system_class));
  std::vector<std::string> gains;
  for (const advice::Effect& effect : llvm::drop_begin(suggestion.forecast.effects)) {
    if (saving_of(effect, report.target, report.allocator) != 0)
      gains.push_back(fmt::format("{} {}", effect.type->name, change_in_size(effect, report)));
  }
  if (!gains.empty()) remarks.push_back("subclasses gain: " + series_of(std::move(gains), 6));
  if (census != nullptr)
    remarks.push_back(
        fmt::format("{} saved over the live instances",
                    bytes(static_cast<std::uint64_t>(live_saving_of(suggestion, report, *census)))));
  std::vector<std::string> unchecked;
  unchecked.reserve(suggestion.forecast.unchecked.size());
  for (const Type* type : suggestion.forecast.unchecked) unchecked.push_back(type->name.str());
  if (!unchecked.empty())
    remarks.push_back("not checked, as their layout is not known: " + series_of(std::move(unchecked), 4));
  if (!suggestion.proved_smallest) remarks.emplace_back("a smaller order may exist");
  if (!suggestion.proved_fewest_moves) remarks.emplace_back("fewer moves may do");
  for (const Doubt& doubt : suggestion.type->all_doubts())
    remarks.push_back("not proved: " + sentence_of(doubt));
  return remarks;
}

std::vector<std::string> describe(const advice::Advice& advice, const Report& report,
                                  const advice::AdviceOptions& options) {
  const std::string scope = fmt::format("{} ({}, {})", count_of(advice.examined, "type"),
                                        report.target.description(), name_of(report.allocator));
  const std::optional<sizing::Allocator> rival = rival_allocator(report);
  std::vector<std::string> lines;
  if (advice.types.empty()) {
    lines.push_back(
        fmt::format("Found nothing that {} in {}.", options.all ? "saves a byte" : "drops a bucket", scope));
    if (!options.all && advice.examined != 0)
      lines.emplace_back("--all adds changes that save bytes within a bucket.");
  } else {
    lines.push_back(
        fmt::format("Advice for {} of {}, worth {} over {}{}.", advice.types.size(), scope,
                    bytes(static_cast<std::uint64_t>(total_saving(advice, report, options.census))),
                    options.census != nullptr ? "the live instances" : "one instance of each",
                    rival ? fmt::format(", or {} under {}",
                                        total_saving(advice, report, options.census, rival), name_of(*rival))
                          : ""));
  }
  if (advice.without_total != 0) {
    lines.push_back(
        fmt::format("Passed over {} under a base of unknown size: give it with --base, or use --all.",
                    count_of(advice.without_total, "class", "classes")));
  }
  if (advice.unknown != 0)
    lines.push_back(fmt::format("Passed over {} of unknown layout: `ivarfit list` says what to supply.",
                                count_of(advice.unknown, "type")));
  if (advice.too_large != 0) {
    lines.push_back(fmt::format(
        "Passed over {} with more than {} fields, or in a chain of more than {} classes.",
        count_of(advice.too_large, "type"), advice::most_fields_advised, advice::Family::longest_chain));
  }
  return lines;
}

}  // namespace ivarfit::report
