#pragma once

#include <cstdint>
#include <vector>

#include "model/model.h"

// An instance from its first byte to its last, with the gaps in place: what every view draws.
namespace ivarfit {

struct Span {
  enum class Role : std::uint8_t {
    field,
    /// The root class's isa, or a Swift object's isa and reference count.
    header,
    /// A superclass of which only the size is known.
    opaque_base,
    hole,
    tail_padding,
    slack,
  };

  Role role = Role::field;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  /// For a field.
  const Field* field = nullptr;
  /// The superclass that these bytes belong to; empty for the type's own.
  Atom inherited_from;
  /// The hole before a class's first ivar, where the slide has made the class larger.
  bool left_by_slide = false;
  /// An opaque base whose size is from our table, and not from the user.
  bool estimated = false;
};

/// Without spacers.
std::vector<const Field*> fields_by_offset(const Type& type);

/// The fields of one record or class as compiled, with the holes between them and a record's tail padding.
std::vector<Span> own_spans(const Type& type);

/// The whole heap block. Where the type's size is unknown, this is own_spans().
std::vector<Span> spans_of(const Type& type, const Report& report);

/// What the slide cost: the class's unaligned size, less that of its ivars placed at the superclass's real
/// end.
std::uint64_t bytes_lost_to_slide(const Type& type, Target target);

}  // namespace ivarfit
