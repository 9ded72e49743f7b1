#include "report/text/explain.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "layout/cost.h"
#include "layout/placement.h"
#include "report/text/explain_swift.h"
#include "report/words/type_words.h"
#include "sizing/instance_size.h"

namespace ivarfit::report {
namespace {

std::string why_aligned(const Field& field, const Packing& packing) {
  if (field.alignment == field.type_alignment()) return {};
  if (field.alignment > field.type_alignment())
    return fmt::format(" (raised from {} by `aligned`)", field.type_alignment());
  return fmt::format(
      " (lowered from {} by {})", field.type_alignment(),
      field.packed || packing.packed ? "`packed`" : fmt::format("#pragma pack({})", packing.max_alignment));
}

std::string explain_bits(const Field& field, std::uint64_t free_bit) {
  const std::uint64_t bit = field.offset * 8 + field.bits->first;
  if (field.bits->width == 0)
    return fmt::format("a zero-width bit-field closes the unit: what follows starts at {}", field.offset);
  const std::string place = fmt::format("byte {}, bit {}", field.offset, field.bits->first);
  if (bit <= free_bit)
    return fmt::format("{} at the next free bit: {}", count_of(field.bits->width, "bit"), place);
  return fmt::format("{} would not fit the aligned {}-byte unit at bit {}, so it skips {}: {}",
                     count_of(field.bits->width, "bit"), field.size, free_bit,
                     count_of(bit - free_bit, "bit"), place);
}

std::string explain_offset(const Field& field, const Type& type, std::uint64_t free_byte) {
  const std::string shape = fmt::format("{}, aligned to {}{}", bytes(field.size), field.alignment,
                                        why_aligned(field, type.packing));
  if (type.kind == Kind::union_type) return shape + "; a union's members all start at 0";
  const std::string hole =
      field.offset == free_byte ? "" : fmt::format(", leaving a hole of {}", field.offset - free_byte);
  return fmt::format("{}; {}{}; ends at {}", shape, rounding(free_byte, field.alignment), hole,
                     field.offset + field.size);
}

/// Returns where the last field ends.
std::uint64_t explain_fields(const Type& type, Target target, std::vector<Step>& steps) {
  const bool replayable = is_replayable(type, target);
  Placer placer(target, type.packing, type.kind == Kind::union_type,
                type.compiled.visible_base.value_or(type.compiled.instance_start));
  std::uint64_t end = 0;
  for (Field field : type.fields) {
    std::string subject = field.name.empty() ? "(unnamed)" : field.name.str();
    if (!field.swift.declaration.empty()) subject = field.swift.declaration;
    if (std::string why = explain_swift_field(field, target); !why.empty())
      steps.push_back({std::exchange(subject, ""), std::move(why)});
    end = std::max(end, field.offset + field.extent());
    if (!replayable) {
      steps.push_back(
          {subject, fmt::format("{} at {}, where the compiler put it", bytes(field.extent()), field.offset)});
      continue;
    }
    const Placer before = placer;
    placer.place(field);
    steps.push_back({subject, field.bits ? explain_bits(field, before.end_bit())
                                         : explain_offset(field, type, before.end())});
  }
  return end;
}

void explain_class_start(const Type& type, std::vector<Step>& steps) {
  if (type.as_class.superclass.empty()) {
    steps.push_back({"start", "a root class starts at 0"});
  } else if (type.as_class.superclass.ends_with("SwiftObject")) {
    steps.push_back({"start", "a Swift object starts with two words: its class, and its reference counts"});
  } else if (type.compiled.visible_base) {
    steps.push_back(
        {"start", fmt::format("the compiler sees {} end at {}, and continues there, even in its tail padding",
                              type.as_class.superclass, *type.compiled.visible_base)});
  } else {
    steps.push_back(
        {"start", fmt::format("the compiler put the first ivar at {}", type.compiled.instance_start)});
  }
  if (std::ranges::count(type.fields, Origin::synthesized, &Field::origin) > 0) {
    steps.push_back(
        {"order", "declared ivars stay as written; those made for properties follow, smallest first"});
  }
}

void explain_slide(const Type& type, std::vector<Step>& steps) {
  const Resolved& resolved = type.resolved;
  if (type.as_class.superclass.empty()) return;
  if (resolved.slide == 0) {
    steps.push_back(
        {"slide", fmt::format("none: {} really ends at {}, which is not past {}", type.as_class.superclass,
                              resolved.inherited, type.compiled.instance_start)});
    return;
  }
  const std::uint64_t overlap = resolved.inherited - type.compiled.instance_start;
  steps.push_back(
      {"slide", fmt::format("{} really ends at {}, and {} - {} = {}; to keep the strictest ivar aligned, {}; "
                            "every ivar moves by {}",
                            type.as_class.superclass, resolved.inherited, resolved.inherited,
                            type.compiled.instance_start, overlap,
                            rounding(overlap, largest_slide_alignment(type.fields)), resolved.slide)});
}

void explain_instance_size(const Type& type, const Cost& cost, Target target, std::vector<Step>& steps) {
  const std::uint64_t unaligned = *type.resolved.unaligned_size;
  explain_slide(type, steps);
  steps.push_back(
      {"unaligned size", fmt::format("the last ivar ends at {}; methods add nothing", unaligned)});
  steps.push_back({"class_getInstanceSize", "word alignment: " + rounding(unaligned, target.word_size())});
  if (type.kind == Kind::swift_class) {
    steps.push_back(
        {"allocation", fmt::format("Swift asks for {} and +alloc for {}, which get the same bucket",
                                   unaligned, cost.request)});
  } else if (sizing::alloc_request(unaligned, target.word_size()).fast_path) {
    steps.push_back(
        {"+alloc",
         fmt::format("fast path: the class caches {} + 8 = {}; less its low four bits, it asks calloc for {}",
                     cost.size, sizing::fast_size_bits(unaligned), cost.request)});
  } else {
    steps.push_back({"+alloc", fmt::format("slow path ({}): it asks calloc for max(16, {}) = {}",
                                           target.word_size() == 4 ? "32-bit" : "too large to cache",
                                           cost.size, cost.request)});
  }
}

}  // namespace

std::string rounding(std::uint64_t value, std::uint64_t multiple) {
  const std::uint64_t rounded = sizing::align_up(value, multiple);
  if (rounded == value) return fmt::format("{} is already a multiple of {}", value, multiple);
  return fmt::format("{} rounds up to a multiple of {}: {}", value, multiple, rounded);
}

std::string explain_bucket(std::uint64_t request, const sizing::SizeRule& rule) {
  const sizing::SizeClass bucket = sizing::size_class(request, rule);
  std::string tier;
  switch (bucket.tier) {
    case sizing::Tier::nano: tier = fmt::format("nano serves up to {} bytes", rule.limits.nano_max); break;
    case sizing::Tier::tiny:
      tier = fmt::format("the tiny tier serves up to {} bytes", rule.limits.tiny_max);
      break;
    case sizing::Tier::small:
      tier = fmt::format("the small tier serves up to {} bytes", rule.limits.small_max);
      break;
    case sizing::Tier::large:
      tier = fmt::format("past {} bytes, the large tier gives whole pages", rule.limits.small_max);
      break;
    case sizing::Tier::xzone_bin:
      tier = request <= 128 ? "xzone has a bin every 16 bytes up to 128"
                            : fmt::format("xzone has four bins from {} to {}", std::bit_floor(request - 1),
                                          2 * std::bit_floor(request - 1));
      break;
    case sizing::Tier::xzone_large:
      tier = fmt::format("past {} bytes, xzone gives whole slices", sizing::xzone_largest_bin);
      break;
  }
  return fmt::format("{}; {}{}", tier, request == 0 ? "0 counts as 1, and " : "",
                     rounding(std::max<std::uint64_t>(request, 1), bucket.quantum));
}

std::vector<Step> explain(const Type& type, const Report& report) {
  std::vector<Step> steps;
  if (type.certainty() == Certainty::unknown) return steps;
  if (type.is_class()) explain_class_start(type, steps);
  if (type.kind == Kind::swift_enum) explain_enum(type, steps);
  const std::uint64_t end = type.kind == Kind::swift_enum ? 0 : explain_fields(type, report.target, steps);
  if (type.is_swift_value()) {
    explain_swift_value(type, report, steps);
    return steps;
  }

  const std::optional<Cost> cost = cost_of(type, report);
  if (!cost) {
    steps.push_back(
        {"slide", fmt::format("not known, since the size of {} is not", type.resolved.unknown_base)});
    return steps;
  }
  if (type.is_class()) {
    explain_instance_size(type, *cost, report.target, steps);
  } else if (sizing::align_up(end, type.as_value.alignment) == cost->size) {
    steps.push_back(
        {"sizeof", fmt::format("the record is aligned to {}, and so is each element of an array of it; {}",
                               type.as_value.alignment, rounding(end, type.as_value.alignment))});
  } else {
    steps.push_back({"sizeof", fmt::format("{}, as the compiler decided", cost->size)});
  }
  steps.push_back({"malloc_size", explain_bucket(cost->request, report.size_rule())});
  if (other_size_under_xzone(*cost, report)) {
    steps.push_back(
        {"under xzone", explain_bucket(cost->request, report.target.size_rule(sizing::Allocator::xzone))});
  }
  steps.push_back({"in all", fmt::format("{} = {}", parts_of(*cost), cost->malloc_size)});
  return steps;
}

}  // namespace ivarfit::report
