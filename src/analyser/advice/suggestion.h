#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "advice/family.h"
#include "model/model.h"

namespace ivarfit::advice {

/// Runs of neighbouring fields.
using FieldGroups = std::vector<std::vector<const Field*>>;

/// One thing for the author to do.
struct Edit {
  enum class Action : std::uint8_t {
    move,
    /// Declare the ivars that Clang makes for some properties.
    declare,
    /// Store enumerations in fewer bytes.
    narrow,
    /// Replace booleans with one struct of bits.
    pack,
    /// Implement the class in its superclass's file, so that the compiler sees every inherited ivar.
    close_slide,
    /// Store Swift's optional numbers as plain ones, and a bit for each that says whether it is there.
    unwrap,
    /// Store Swift's numbers of 64 bits in 32, so that the struct fits an existential's inline buffer.
    halve,
    /// Keep the payloads of some cases of a Swift enum on the heap.
    indirect,
  };

  Action action = Action::move;
  /// Of the type as it is today. For `move` and `declare`, a null one is the struct of bits.
  std::vector<const Field*> fields;
  /// For `move` and `declare`: the list that they go to, and the name that they follow there, if any.
  Origin list = Origin::member;
  std::optional<Atom> after;
  /// For `indirect`.
  std::vector<const EnumCase*> cases;
};

/// One way to make one type smaller, checked by laying it and its subclasses out again.
struct Suggestion {
  const Type* type = nullptr;
  /// The type as it would be, laid out and slid.
  Type advised;
  std::vector<Edit> edits;
  Forecast forecast;
  /// Each field stays in the list that declares it, and nothing else changes: --fix can do that.
  bool reorders_only = false;
  bool proved_smallest = true;
  bool proved_fewest_moves = true;
};

inline bool is_swift(const Type& type) { return type.kind == Kind::swift_class || type.is_swift_value(); }

/// The name of the struct of bits that replaces a type's booleans.
Atom flags_name(const Type& type);

/// "Int32" for an Int, and "Float" for a Double.
std::string_view halved_type(const Field& field);

/// Its name in the source, where the storage of a lazy or wrapped Swift property has another.
std::string_view written_name(const Field& field);

/// Whether bit-fields that other fields keep apart today would become neighbours.
bool joins_bit_fields(const Suggestion& suggestion);

struct Sizes {
  std::uint64_t size = 0;
  /// For a Swift value, which has no block of its own, its stride.
  std::uint64_t malloc_size = 0;
};

Sizes sizes_at(const Type& type, std::uint64_t unaligned_size, Target target, sizing::Allocator allocator);

/// Today and as advised. For a class with an estimate and no total, those of the likeliest case.
std::pair<Sizes, Sizes> sizes_of(const Effect& effect, Target target, sizing::Allocator allocator);

/// The drop in Sizes::malloc_size that can be promised. Under a system class that is the least over the whole
/// estimate, and under a base of unknown size it is 0.
std::uint64_t saving_of(const Effect& effect, Target target, sizing::Allocator allocator);

/// The same, over one instance of each type that changes.
std::uint64_t saving_of(const Suggestion& suggestion, Target target, sizing::Allocator allocator);

}  // namespace ivarfit::advice
