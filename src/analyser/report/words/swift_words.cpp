#include "report/words/swift_words.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "layout/rules/swift.h"
#include "sizing/alignment.h"

namespace ivarfit::report {
namespace {

std::string where_the_tag_is(const Type& type) {
  const Tag& tag = type.as_value.tag;
  switch (tag.place) {
    case TagPlace::unused_values:
      return "Its other cases are bit patterns that the payload never has, so it needs no tag.";
    case TagPlace::spare_bits: return "Its tag is in bits that no payload uses, so it takes no room.";
    case TagPlace::bytes:
      if (tag.bytes == type.compiled.instance_size) break;
      return fmt::format("Its tag takes {} after the payload.", bytes(tag.bytes));
    case TagPlace::none: break;
  }
  return {};
}

std::string why_boxed(const Type& type, Target target) {
  if (type.compiled.instance_size > inline_buffer_size(target))
    return fmt::format("it is over {} bytes", inline_buffer_size(target));
  return type.as_value.pinned ? "it holds a weak or unowned reference"
                              : fmt::format("it is aligned to more than {}", target.word_size());
}

std::string case_declaration(const EnumCase& each) {
  const bool bracketed = each.payload.starts_with('(') && each.payload.ends_with(')');
  return fmt::format("{}case {}{}{}{}", each.indirect ? "indirect " : "", each.name, bracketed ? "" : "(",
                     each.payload, bracketed ? "" : ")");
}

}  // namespace

std::string swift_heading_of(const Type& type) {
  std::string_view keyword = type.swift.is_actor ? "actor" : "class";
  if (!type.is_class()) keyword = type.kind == Kind::swift_enum ? "enum" : "struct";
  // A tuple or a closure has no declaration.
  std::string heading = type.image.empty() && type.location.file.empty() ? "" : fmt::format("{} ", keyword);
  heading += type.swift.name;
  const std::vector<std::string_view> parameters(type.swift.parameters.begin(), type.swift.parameters.end());
  if (!parameters.empty()) heading += fmt::format("<{}>", fmt::join(parameters, ", "));
  if (type.is_class() && !type.as_class.superclass.empty() &&
      !type.as_class.superclass.ends_with("SwiftObject"))
    heading += fmt::format(" : {}", type.as_class.superclass);
  return type.name == type.swift.name ? heading : fmt::format("{} ({})", heading, type.name);
}

std::string swift_remark_on(const Field& field) {
  constexpr std::array<std::string_view, holding_names.size()> remarks{
      "", "reference", "reference", "reference", "closure", "existential"};
  if (field.swift.wrapped_size && *field.swift.wrapped_size < field.size)
    return fmt::format("{} + {} for nil", *field.swift.wrapped_size, field.size - *field.swift.wrapped_size);
  return std::string(remarks.at(static_cast<std::size_t>(field.swift.holding)));
}

std::vector<std::string> swift_value_lines(const Type& type, const Report& report, Hint hint) {
  const Cost cost = *cost_of(type, report);
  std::vector<std::string> lines{
      fmt::format("size {} · stride {} · alignment {}", cost.size, type.stride(), type.as_value.alignment)};
  if (std::string tag = where_the_tag_is(type); !tag.empty()) lines.push_back(std::move(tag));
  const std::uint64_t packed = sizing::align_up(cost.fields, type.as_value.alignment);
  if (cost.holes != 0 && packed < type.stride()) {
    lines.push_back(fmt::format(
        "Without its holes, its stride would be {}{}.", packed,
        hint == Hint::see_advise && type.swift.requested_as.empty() ? " (see `ivarfit advise`)" : ""));
  }
  const std::optional<std::uint64_t> box = box_malloc_size(type, report);
  lines.push_back(fmt::format("It is a value, with no heap block of its own. {}",
                              box ? fmt::format("`Any` or `any P` would box it in {}, since {}.", bytes(*box),
                                                why_boxed(type, report.target))
                                  : "`Any` or `any P` would hold it without a box."));
  return lines;
}

std::string swift_lower_bound(const Type& type) {
  const bool has_gaps = std::ranges::any_of(type.fields, &Field::unsized) && type.kind != Kind::swift_enum;
  return fmt::format("Its size is unknown, and at least {}{}.", bytes(type.compiled.instance_size),
                     has_gaps ? "; the offsets after a ? are the least that they can be" : "");
}

std::vector<CaseLabel> case_labels_of(const Type& type, const Report& report) {
  const std::vector<EnumCase>& cases = type.as_value.cases;
  if (cases.empty()) return {};
  const std::uint64_t largest = std::ranges::max(cases, {}, &EnumCase::size).size;
  std::vector<CaseLabel> labels;
  std::vector<std::string> plain;
  for (const EnumCase& each : cases) {
    if (each.payload.empty()) {
      plain.push_back(each.name.str());
      continue;
    }
    std::vector<std::string> remarks;
    if (each.size == largest && largest > 0 && type.resolved.unaligned_size)
      remarks.emplace_back("sets the size");
    if (each.boxed_size) {
      const std::uint64_t request = box_request(*each.boxed_size, 1, report.target);
      remarks.push_back(
          fmt::format("a reference to a box of {}", bytes(sizing::good_size(request, report.size_rule()))));
    }
    labels.push_back({case_declaration(each), each.unsized ? "?" : std::to_string(each.size),
                      fmt::to_string(fmt::join(remarks, "; "))});
  }
  constexpr std::size_t most_names = 6;
  if (!plain.empty()) labels.push_back({"case " + series_of(plain, most_names), "0", "no payload"});
  return labels;
}

}  // namespace ivarfit::report
