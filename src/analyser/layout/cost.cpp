#include "layout/cost.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>

#include "layout/spans.h"
#include "sizing/instance_size.h"

namespace ivarfit {

double Cost::waste_percent() const {
  return malloc_size == 0 ? 0 : 100 * static_cast<double>(waste()) / static_cast<double>(malloc_size);
}

void Cost::add(const Cost& one, std::uint64_t count) {
  for (const auto part : {&Cost::size, &Cost::request, &Cost::malloc_size, &Cost::inherited, &Cost::fields,
                          &Cost::holes, &Cost::tail_padding, &Cost::slack})
    this->*part = llvm::SaturatingMultiplyAdd(one.*part, count, this->*part);
}

std::optional<Cost> cost_of(const Type& type, Target target, sizing::Allocator allocator) {
  if (!type.resolved.unaligned_size) return std::nullopt;
  const std::uint64_t unaligned = *type.resolved.unaligned_size;

  Cost cost{.size = unaligned, .request = unaligned, .inherited = type.resolved.inherited};
  if (type.is_class()) {
    cost.size = sizing::instance_size(unaligned, target.word_size());
    cost.request = sizing::alloc_request(unaligned, target.word_size()).bytes;
  }
  cost.malloc_size =
      type.is_swift_value() ? type.stride() : sizing::good_size(cost.request, target.size_rule(allocator));
  if (type.is_swift_value()) cost.request = 0;

  std::uint64_t end = cost.inherited;
  for (const Field* field : fields_by_offset(type)) {
    if (field->extent() == 0) continue;
    const std::uint64_t from = std::clamp(type.offset_of(*field), end, std::max(end, unaligned));
    const std::uint64_t to =
        std::clamp(type.offset_of(*field) + field->extent(), from, std::max(from, unaligned));
    cost.holes += from - end;
    cost.fields += to - from;
    end = to;
  }
  const std::uint64_t padded = type.is_swift_value() ? cost.malloc_size : cost.size;
  cost.tail_padding = padded - end;
  cost.slack = cost.malloc_size - padded;
  return cost;
}

std::optional<std::uint64_t> other_size_under_xzone(const Cost& cost, const Report& report) {
  const std::uint64_t size =
      sizing::good_size(cost.request, report.target.size_rule(sizing::Allocator::xzone));
  if (report.target.word_size() == 4 || cost.request == 0 || size == cost.malloc_size) return std::nullopt;
  return size;
}

}  // namespace ivarfit
