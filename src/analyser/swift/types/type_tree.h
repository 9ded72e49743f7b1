#pragma once

#include <cstdint>
#include <mutex>
#include <unordered_set>
#include <vector>

#include "support/atom.h"

// The one tree of Swift types, which mangled names and source both become. A pool makes each distinct type
// once, so two types are equal when their pointers are. A node names a declaration and does not point to it:
// the input that declares it may be read later, or never.
namespace ivarfit::swift {

struct TypeNode;
using TypeRef = const TypeNode*;

/// The module of every type that is imported from C or Objective-C, as in "__C.CGRect".
inline constexpr std::string_view imported_prefix = "__C.";
/// Stands for the module of source whose module cannot be told.
inline constexpr std::string_view unnamed_module = "_";
inline constexpr std::string_view variadic_mark = "...";

enum class DeclKind : std::uint8_t {
  /// Only in a reference whose spelling does not tell.
  unknown,
  structure,
  enumeration,
  class_type,
  actor,
  protocol,
  alias,
};

constexpr bool is_reference(DeclKind kind) { return kind == DeclKind::class_type || kind == DeclKind::actor; }

enum class Convention : std::uint8_t { swift, block, c };
enum class Ownership : std::uint8_t { weak, unowned, unmanaged };

/// A layout that the compiler stored or a table gives.
struct Figures {
  /// Not rounded up. For a class, the instance's.
  std::uint64_t size = 0;
  std::uint32_t alignment = 1;
  std::uint32_t extra_inhabitants = 0;

  bool operator==(const Figures&) const = default;
};

enum class Node : std::uint8_t {
  nominal,
  tuple,
  function,
  existential,
  metatype,
  ownership,
  parameter,
  member,
  builtin,
  opaque,
  integer,
  unresolved,
};

/// TypePool's functions say what the members mean for each kind of node.
struct TypeNode {
  Node node = Node::unresolved;
  DeclKind declared_as = DeclKind::unknown;
  Convention convention = Convention::swift;
  Ownership ownership = Ownership::weak;
  bool class_bound = false;
  /// A metatype that generic code stores, so that it takes a word even if it has only one value.
  bool is_stored_metatype = false;
  Atom name;
  Atom identity;
  /// An unresolved type's cause, or a function's effects.
  Atom detail;
  Atom remedy;
  TypeRef inner = nullptr;
  std::vector<TypeRef> children;
  std::vector<Atom> labels;
  std::uint32_t depth = 0;
  std::uint64_t index = 0;
  Figures figures;

  // The pool works these out.
  /// A generic parameter occurs in it.
  bool is_dependent = false;
  /// 1 for a leaf.
  std::uint32_t height = 1;

  bool operator==(const TypeNode&) const = default;
};

struct Nominal {
  /// In full: "Module.Outer.Name", or "__C.Name" with the name that C uses.
  Atom name;
  /// As far as the spelling tells. A class that no input declares is still known to be one reference.
  DeclKind kind = DeclKind::unknown;
  /// Its own generic arguments, or those of every level from the outermost in.
  std::vector<TypeRef> arguments;
  /// The type that it is nested in. Needed only where that has generic arguments.
  TypeRef parent = nullptr;
  /// See Declaration::identity.
  Atom identity;
};

/// Owns the nodes. Any thread may call it.
class TypePool {
 public:
  /// A struct, enum, class, actor, protocol or alias. A protocol alone stands for `any P`.
  /// `children` are the arguments, and `inner` is the parent.
  TypeRef nominal(Nominal nominal);
  TypeRef optional(TypeRef wrapped);
  TypeRef array(TypeRef element);
  TypeRef dictionary(TypeRef key, TypeRef value);
  /// With no elements, Void. With one and no label, that element. `labels` is empty, or one an element.
  TypeRef tuple(std::vector<TypeRef> elements, std::vector<Atom> labels = {});
  /// Only the convention matters to layout. `effects` is such as "async throws". `inner` is the result.
  /// From a binary, `name` has its attributes, and `labels` its parameters' modifiers or `variadic_mark`.
  TypeRef function(std::vector<TypeRef> parameters, TypeRef result, Convention convention = Convention::swift,
                   Atom effects = {});
  /// `Any`, `AnyObject` (no members, class-bound) or `any P & Q & Base`. The members are nominal types.
  /// An Objective-C protocol is "__C.Name" with the kind `protocol`.
  TypeRef existential(std::vector<TypeRef> members, bool class_bound = false);
  /// `T.Type`. Of an existential or a protocol, it is `any P.Type`.
  TypeRef metatype(TypeRef instance);
  /// `(any P).Type`, once spelled `P.Protocol`. Its `class_bound` is set.
  TypeRef protocol_metatype(TypeRef existential);
  /// `weak`, `unowned` or `unowned(unsafe)` storage. `referent` includes its Optional.
  TypeRef owned(Ownership ownership, TypeRef referent);
  /// As Swift numbers them: `depth` counts the generic declarations around the one that introduces it.
  TypeRef parameter(std::uint32_t depth, std::uint32_t index);
  /// An associated type: `base.name`.
  TypeRef member(TypeRef base, Atom name);
  /// A type of the Builtin module, without that prefix: "Int64", "Int1", "Word", "FPIEEE64", "RawPointer",
  /// "NativeObject", "UnknownObject", "BridgeObject", "DefaultActorStorage", "Executor", "Vec4xFPIEEE32".
  /// "Vector" and "FixedArray" have a count and an element as `children`.
  TypeRef builtin(Atom name);
  /// A type of which only the figures are known. It lends no spare bits.
  TypeRef opaque(Atom spelling, Figures figures);
  /// A number as a generic argument, as in `InlineArray<4, Int>`. It is in `index`.
  TypeRef integer(std::uint64_t value);
  /// `cause` completes "the type of x is not known: ", and `remedy` says what to supply.
  TypeRef unresolved(Atom spelling, Atom cause, Atom remedy = {});

  /// The pool's node that equals `node`.
  TypeRef intern(TypeNode node);

 private:
  struct Hash {
    std::size_t operator()(const TypeNode& node) const;
  };

  std::mutex mutex_;
  std::unordered_set<TypeNode, Hash> nodes_;
};

/// What an Optional wraps, or null for any other type.
TypeRef wrapped_by_optional(TypeRef type);

/// A nominal type's generic arguments at every level, from the outermost in.
std::vector<TypeRef> all_arguments(TypeRef nominal);

inline bool is_imported(std::string_view name) { return name.starts_with(imported_prefix); }

}  // namespace ivarfit::swift
