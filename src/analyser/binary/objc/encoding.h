#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "model/model.h"

namespace ivarfit::binary {

/// What an Objective-C type encoding says. It omits typedefs, packing and vectors, so `size` is only
/// something to check against the size that the binary stores.
struct EncodedType {
  enum class Sort : std::uint8_t { unknown, scalar, boolean, bit_field, record };

  /// As C would write it; empty if the encoding is empty or malformed.
  std::string name;
  /// For an array, its elements' sort.
  Sort sort = Sort::unknown;
  /// In bits for a bit-field; 0 when not known.
  std::uint64_t size = 0;
  std::uint32_t alignment = 1;
  Shape shape;
  /// A struct or union with its members at their natural offsets, where the encoding names and sizes them.
  std::shared_ptr<const Type> record;
};

EncodedType decode_type(std::string_view encoding, Target target);

}  // namespace ivarfit::binary
