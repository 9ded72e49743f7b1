#include "report/text/explain_swift.h"

#include <algorithm>

#include "layout/rules/swift.h"
#include "support/wording.h"

namespace ivarfit::report {
namespace {

/// Past this, the count is that of the addresses at which no object can lie.
constexpr std::uint32_t most_patterns_counted = 1U << 20U;

std::string unused_patterns(std::uint32_t count) {
  if (count == 0) return "uses every bit pattern";
  if (count > most_patterns_counted) return "holds a pointer, which is never 0 or any other small number";
  return "has " + count_of(count, "bit pattern") + " that it never uses";
}

std::string explain_one_payload(const EnumCase& payload, std::size_t others, const Tag& tag) {
  const std::string fact = fmt::format("{} {}", payload.indirect ? "a reference" : payload.payload.str(),
                                       unused_patterns(payload.extra_inhabitants));
  const std::string cases = others == 1 ? "the other case" : fmt::format("the {} other cases", others);
  if (tag.place == TagPlace::unused_values)
    return fmt::format("none: {}, so there is room for {}", fact, cases);
  return fmt::format("{}, which leaves no room for {}: a tag of {} follows it", fact, cases,
                     bytes(tag.bytes));
}

std::string explain_tag(const Type& type) {
  const std::vector<EnumCase>& cases = type.as_value.cases;
  const Tag& tag = type.as_value.tag;
  const auto payloads = static_cast<std::size_t>(std::ranges::count_if(cases, &EnumCase::size));
  if (tag.place == TagPlace::none)
    return cases.size() <= 1 && type.compiled.instance_size == (cases.empty() ? 0 : cases.front().size)
               ? "none: there is no other case to tell apart"
               : "where the compiler put it";
  if (payloads == 0) return fmt::format("{} to number {}", bytes(tag.bytes), count_of(cases.size(), "case"));
  if (payloads == 1)
    return explain_one_payload(*std::ranges::max_element(cases, {}, &EnumCase::size), cases.size() - 1, tag);
  if (tag.place == TagPlace::spare_bits)
    return "none: bits that every payload leaves unused, such as a pointer's top ones or padding, number the "
           "cases";
  return fmt::format(
      "{} after the payloads, since they have too few unused bits in common that Swift may use to number {}",
      bytes(tag.bytes), count_of(cases.size(), "case"));
}

}  // namespace

std::string explain_swift_field(const Field& field, Target target) {
  if (const std::optional<std::uint64_t> wrapped = field.swift.wrapped_size) {
    if (*wrapped == field.size)
      return fmt::format("nil is a bit pattern that the wrapped type never has, so it stays at {}",
                         bytes(field.size));
    return fmt::format("the wrapped type uses every bit pattern, so nil needs a tag: {} + {} = {}", *wrapped,
                       field.size - *wrapped, field.size);
  }
  const std::uint64_t words = field.size / target.word_size();
  switch (field.swift.holding) {
    case Holding::closure: return words == 2 ? "a pointer to code, and a reference to what it captures" : "";
    case Holding::existential:
      return fmt::format("3 words for the value or its box, 1 for its type, and {} for its protocols",
                         std::max<std::uint64_t>(words, 4) - 4);
    case Holding::reference:
    case Holding::weak:
    case Holding::unowned:
      return words > 1 ? fmt::format("1 word for the reference, and {} for its protocols", words - 1) : "";
    case Holding::value: break;
  }
  return {};
}

void explain_enum(const Type& type, std::vector<Step>& steps) {
  const std::vector<EnumCase>& cases = type.as_value.cases;
  const auto largest = std::ranges::max_element(cases, {}, &EnumCase::size);
  if (largest != cases.end() && largest->size > 0) {
    steps.push_back({"payload", fmt::format("the cases share their bytes, and the largest is {}, with {}",
                                            largest->name, bytes(largest->size))});
  }
  steps.push_back({"tag", explain_tag(type)});
}

void explain_swift_value(const Type& type, const Report& report, std::vector<Step>& steps) {
  const std::uint64_t size = type.compiled.instance_size;
  const std::uint32_t alignment = type.as_value.alignment;
  steps.push_back({"size", fmt::format("it ends at {}; Swift does not round that up, so a later property may "
                                       "start there",
                                       size)});
  steps.push_back({"stride", size == 0
                                 ? "an array spends 1 byte even on an empty value"
                                 : "each element of an array is aligned: " + rounding(size, alignment)});
  if (!box_malloc_size(type, report)) return;
  const std::uint64_t request = box_request(size, alignment, report.target);
  steps.push_back({"box", fmt::format("a header of {} + {} = {}; {}", request - size, size, request,
                                      explain_bucket(request, report.size_rule()))});
}

}  // namespace ivarfit::report
