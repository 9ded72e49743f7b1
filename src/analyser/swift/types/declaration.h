#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "model/model.h"
#include "swift/types/type_tree.h"

// What a binary's metadata, a source file or the table of system types says about one nominal type.
namespace ivarfit::swift {

/// An actor's hidden first field.
inline constexpr std::string_view actor_storage_name = "$defaultActor";

struct GenericParameter {
  /// Empty in a binary, which keeps no names.
  Atom name;
  std::uint32_t depth = 0;
  std::uint32_t index = 0;
  /// It is constrained to AnyObject.
  bool class_bound = false;
  /// Its superclass and protocols. One that only classes satisfy makes the parameter a reference.
  std::vector<TypeRef> constraints;
};

struct Property {
  /// The storage's name, as a binary has it: "count", "_count", "$__lazy_storage_$_title".
  Atom name;
  /// The storage's type: `T?` for a lazy property, `State<T>` for a wrapped one, TypePool::owned() for weak.
  TypeRef type = nullptr;
  bool is_var = true;
  /// As source has it: "lazy var title", "@State var count". If empty, it is worked out from the above.
  Atom written;
  /// The type as source has it. If empty, `type` is spelled.
  Atom written_type;
  Location location;
  /// Such as that its type is a guess. They pass to the type, and to every type that holds it.
  std::vector<Doubt> doubts;
  /// What the compiler stored. A class that is laid out at run time has no offsets, yet may have sizes.
  std::optional<std::uint64_t> stored_offset;
  std::optional<Figures> stored_figures;
};

struct Case {
  Atom name;
  /// Null if it has none. Several values are a tuple.
  TypeRef payload = nullptr;
  /// Set for each case with a payload in an `indirect enum` too.
  bool indirect = false;
  Location location;
};

/// What the compiler stored for a type whose layout it knew.
struct Stored {
  Figures figures;
  /// For a class, where its own fields start.
  std::uint64_t instance_start = 0;
  /// The value witness table's "bitwise takable", where that was read.
  std::optional<bool> movable;
};

struct Declaration {
  DeclKind kind = DeclKind::structure;
  /// "Module.Outer.Name"; without the module if that cannot be told; "__C.Name" if imported.
  Atom name;
  /// Tells apart types of one name, such as private ones: any text, which references to it must repeat.
  /// A reference with none finds the first of that name that is not `is_private`.
  Atom identity;
  Atom module;
  bool is_private = false;
  /// From `@objc(Name)`.
  Atom objc_name;
  /// A class's name in the Objective-C runtime, where a binary gives it.
  Atom runtime_name;
  Location location;
  /// The binary that holds it, spelled as in Type::image, or its source file.
  Atom image;
  bool from_source = false;
  /// False for what only serves to size others: `--with`, imported types, protocols.
  bool listed = true;

  /// Those of the types around it first, then its own.
  std::vector<GenericParameter> parameters;
  /// In declared order. An actor's hidden first field is added where it is missing.
  std::vector<Property> properties;
  /// In declared order, or as a binary has them: those with payloads first.
  std::vector<Case> cases;
  /// Null for a root class. An Objective-C class is "__C.Name".
  TypeRef superclass = nullptr;
  /// What an alias stands for; or the raw type of an `@objc` enum; or the one value that an imported type is.
  TypeRef underlying = nullptr;
  /// Its associated types and member aliases, in terms of `parameters`.
  std::vector<std::pair<Atom, TypeRef>> member_types;

  /// Its module has library evolution, and it is public and not frozen.
  bool resilient = false;
  /// Its module has library evolution, and it is `@frozen`, so other modules must reach the same layout.
  bool frozen = false;
  /// Its binary shows that the compiler left its layout to the runtime, which uses no spare bits.
  bool laid_out_at_run_time = false;
  /// An `@objc` enum or protocol.
  bool is_objc = false;
  /// A protocol that only classes adopt, by its own word or that of one it inherits.
  bool class_bound = false;
  /// A protocol with no witness table, such as Sendable.
  bool is_marker = false;
  /// The protocols that a protocol inherits, as far as is known: `any P & Q` drops Q if P inherits it.
  std::vector<TypeRef> inherited;
  bool is_property_wrapper = false;
  /// An actor with an executor of its own, or a distributed one whose hidden fields are in `properties`.
  bool custom_executor = false;
  /// `properties` or `cases` are not all there: stripped, damaged, or never given, as for an imported type.
  bool members_hidden = false;
  /// From `@_alignment`, or 0.
  std::uint32_t requested_alignment = 0;

  /// It wins over what the members add up to.
  std::optional<Stored> stored;
  /// They pass to every type that holds this one by value, and to subclasses.
  std::vector<Doubt> doubts;
};

}  // namespace ivarfit::swift
