#pragma once

#include <cstdint>
#include <optional>

#include "model/model.h"

// The rules for Swift's values that need no more than the model. swift/layout has the rest.
namespace ivarfit {

/// Places a struct's fields in order. Its size is not rounded up.
void lay_out_swift_struct(Type& type);

/// The most that an existential holds in itself.
inline std::uint64_t inline_buffer_size(Target target) { return std::uint64_t{3} * target.word_size(); }

/// What malloc is asked for to box a value: a reference's header, and then the value.
std::uint64_t box_request(std::uint64_t size, std::uint32_t alignment, Target target);

/// The heap block in which an existential would keep it. Absent if it would need none, or has no known size.
std::optional<std::uint64_t> box_malloc_size(const Type& type, const Report& report);

}  // namespace ivarfit
