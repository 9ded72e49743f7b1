#include "report/words/type_words.h"

#include <llvm/Support/Path.h>

#include <algorithm>

#include "layout/spans.h"
#include "report/words/estimate_words.h"
#include "report/words/swift_words.h"

namespace ivarfit::report {
namespace {

std::string distance_to_buckets(const Cost& cost, const Report& report, Hint hint) {
  std::string text;
  const std::uint64_t next = sizing::good_size(cost.malloc_size + 1, report.size_rule());
  if (cost.waste() == 0) {
    text = fmt::format("The bucket is full, and one more byte would make it {}", next);
  } else {
    text = fmt::format("{} at no cost", count_of(cost.waste(), "more byte fits", "more bytes fit"));
    if (cost.holes != 0)
      text += fmt::format(" ({} in holes)", cost.holes == cost.waste() ? "all" : std::to_string(cost.holes));
  }
  const std::uint64_t previous = sizing::previous_bucket(cost.request, report.size_rule());
  const std::uint64_t used = cost.inherited + cost.fields;
  if (previous == 0 || previous < cost.inherited) return text + ".";
  if (used > previous)
    return fmt::format("{}; {} fewer would reach the {}-byte bucket.", text, used - previous, previous);
  return fmt::format("{}; without its padding it would reach the {}-byte bucket{}.", text, previous,
                     hint == Hint::see_advise ? " (see `ivarfit advise`)" : "");
}

}  // namespace

std::string heading_of(const Type& type) {
  if (!type.swift.name.empty()) return swift_heading_of(type);
  if (!type.is_class()) return fmt::format("{} {}", name_of(type.kind), type.name);
  return type.as_class.superclass.empty() ? type.name.str()
                                          : fmt::format("{} : {}", type.name, type.as_class.superclass);
}

std::vector<std::string> size_lines(const Type& type, const Report& report, Hint hint) {
  const std::optional<Cost> cost = cost_of(type, report);
  if (cost && type.is_swift_value()) return swift_value_lines(type, report, hint);
  if (!type.swift.name.empty() && type.certainty() == Certainty::unknown) return {swift_lower_bound(type)};
  if (!cost) {
    if (type.certainty() == Certainty::unknown)
      return {type.fields.empty() ? "Its size is unknown."
                                  : "Its size is unknown, and the offsets above are not to be trusted."};
    std::vector<std::string> lines{fmt::format(
        "{}; the offsets are as compiled, before the runtime slides them.", size_over_base(type))};
    std::ranges::move(estimate_lines(type, report), std::back_inserter(lines));
    if (!type.resolved.range)
      lines.push_back(fmt::format("For a total, {}.", remedy_for_base(type.resolved.unknown_base)));
    return lines;
  }
  const std::string pointer =
      type.kind == Kind::swift_class ? "a reference" : fmt::format("sizeof({} *)", type.name);
  std::string sizes =
      type.is_class()
          ? fmt::format("{} {} · class_getInstanceSize {}", pointer, report.target.word_size(), cost->size)
          : fmt::format("sizeof {} · alignment {}", cost->size, type.as_value.alignment);
  sizes += fmt::format(" · malloc_size {}", cost->malloc_size);
  if (const auto xzone = other_size_under_xzone(*cost, report)) {
    sizes += fmt::format(" ({} under xzone: iOS 18.4+, macOS 26)", *xzone);
  }
  std::vector<std::string> lines{sizes, distance_to_buckets(*cost, report, hint)};
  std::ranges::move(estimate_lines(type, report), std::back_inserter(lines));
  if (type.resolved.slide != 0) {
    const std::uint64_t lost = bytes_lost_to_slide(type, report.target);
    lines.push_back(fmt::format("The runtime slides its ivars by {} to clear {}{}.",
                                bytes(type.resolved.slide), type.as_class.superclass,
                                lost == 0 ? "" : fmt::format(", which costs {}", bytes(lost))));
  }
  return lines;
}

std::string place_of(const Type& type) {
  if (type.location.file.empty()) return llvm::sys::path::filename(type.image).str();
  return fmt::format("{}:{}", llvm::sys::path::filename(type.location.file).str(), type.location.line);
}

std::string size_over_base(const Type& type) {
  return fmt::format("{} + {}", type.resolved.unknown_base, bytes(type.resolved.bytes_over_base));
}

std::string sentence_of(const Doubt& doubt) {
  return doubt.remedy.empty() ? doubt.reason : fmt::format("{}; {}", doubt.reason, doubt.remedy);
}

std::string remedy_for_base(std::string_view base) {
  return fmt::format("pass --base {}=BYTES, or --with the source or binary that implements it", base);
}

std::string sizes_caption(const Type& type, const Report& report) {
  if (type.certainty() == Certainty::unknown) return "size unknown";
  if (type.is_swift_value())
    return fmt::format("size {} · stride {}", type.compiled.instance_size, type.stride());
  const std::optional<Cost> cost = cost_of(type, report);
  if (cost) return fmt::format("size {} · malloc_size {}", cost->size, cost->malloc_size);
  const std::optional<Estimate> estimate = estimate_of(type, report);
  if (!estimate) return size_over_base(type);
  return fmt::format("{} · estimated size {} · malloc_size {}", size_over_base(type),
                     size_range_of(*estimate), buckets_of(*estimate, report));
}

std::string parts_of(const Cost& cost) {
  return fmt::format("{} inherited + {} fields + {} holes + {} tail padding + {} slack", cost.inherited,
                     cost.fields, cost.holes, cost.tail_padding, cost.slack);
}

}  // namespace ivarfit::report
