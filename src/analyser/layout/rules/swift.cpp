#include "layout/rules/swift.h"

#include <algorithm>

#include "sizing/alignment.h"

namespace ivarfit {

void lay_out_swift_struct(Type& type) {
  std::uint64_t end = 0;
  type.as_value.alignment = std::max(type.packing.requested_alignment, 1U);
  for (Field& field : type.fields) {
    field.offset = sizing::align_up(end, field.alignment);
    end = field.offset + field.size;
    type.as_value.alignment = std::max(type.as_value.alignment, field.alignment);
  }
  type.compiled.instance_size = end;
}

std::uint64_t box_request(std::uint64_t size, std::uint32_t alignment, Target target) {
  return sizing::align_up(std::uint64_t{2} * target.word_size(), alignment) + size;
}

std::optional<std::uint64_t> box_malloc_size(const Type& type, const Report& report) {
  if (!type.is_swift_value() || !type.resolved.unaligned_size) return std::nullopt;
  const std::uint64_t size = *type.resolved.unaligned_size;
  const ValueFacts& value = type.as_value;
  if (size <= inline_buffer_size(report.target) && value.alignment <= report.target.word_size() &&
      !value.pinned)
    return std::nullopt;
  return sizing::good_size(box_request(size, value.alignment, report.target), report.size_rule());
}

}  // namespace ivarfit
