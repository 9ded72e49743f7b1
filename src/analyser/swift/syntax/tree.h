#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"

// The declarations of one Swift file, as written: no name has been looked up. Every Text is a piece of the
// file's own text, so it is also a byte range (see File::offset_of).
namespace ivarfit::swift::syntax {

using Text = std::string_view;

struct TypeSyntax {
  enum class Form : std::uint8_t {
    invalid,
    /// `name<parts>`. It is `_` for a placeholder.
    name,
    /// `parts[0].name<the other parts>`.
    member,
    /// `T?` and `T!`.
    optional,
    array,
    dictionary,
    /// `[parts[0] of parts[1]]`.
    inline_array,
    /// A generic argument such as the 4 of `InlineArray<4, Int>`, in `name`.
    number,
    tuple,
    /// `parts` are the parameters and then the result. `name` is its @convention, if any.
    function,
    /// `P & Q`.
    composition,
    /// `any T`.
    existential,
    /// `some T`.
    opaque,
    /// `T.Type`.
    metatype,
    /// `P.Protocol`.
    protocol_metatype,
    /// `~Copyable`.
    suppressed,
    /// `repeat T` and `each T`.
    pack,
  };

  Form form = Form::invalid;
  /// It is `T!`, so a value of it may be used as a `T`.
  bool unwraps_itself = false;
  Text text{};
  Text name{};
  /// As an element of a tuple.
  Text label{};
  std::vector<TypeSyntax> parts{};

  [[nodiscard]] bool is_named(Text word) const { return form == Form::name && name == word; }
};

struct Attribute {
  /// What follows the @, since a property wrapper is a type.
  TypeSyntax type;
  /// With their parentheses, or empty.
  Text arguments;

  [[nodiscard]] Text name() const { return type.name; }
};

enum class Access : std::uint8_t { unstated, file_only, internal, exported };
enum class Ownership : std::uint8_t { strong, weak, unowned, unowned_unsafe };

/// What every declaration has.
struct Head {
  /// Without backticks.
  Text name;
  /// The whole declaration, from its first attribute or modifier to its last token. The names of
  /// `var a = 1, b = 2` or `case a, b` share it.
  Text whole;
  /// Of the name, from 1.
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  Access access = Access::unstated;
  /// Declared `static` or `class`.
  bool is_static = false;
  bool is_override = false;
  bool is_indirect = false;
  /// It lies in an #if of its own scope.
  bool is_conditional = false;
  bool is_distributed = false;
  /// An open #if holds one of its attributes, and not the declaration.
  bool has_conditional_attribute = false;
  std::vector<Attribute> attributes;
  /// Of the #ifs around it, those that the build might decide the other way.
  std::vector<Doubt> open_conditions;

  [[nodiscard]] const Attribute* attribute(Text wanted) const {
    const auto found = std::ranges::find(attributes, wanted, &Attribute::name);
    return found == attributes.end() ? nullptr : &*found;
  }
};

struct Property : Head {
  /// As written, or as `var a, b: Int` passes it back to `a`.
  std::optional<TypeSyntax> type;
  /// After the =, without observers; or empty. parse_expression() reads it.
  Text initial_value;
  /// For a name in `let (a, b) = ...`, its position in the value at each level.
  std::vector<std::uint32_t> tuple_path;
  Ownership ownership = Ownership::strong;
  bool is_let = false;
  bool is_lazy = false;
  /// It has a getter.
  bool is_computed = false;
  bool has_observers = false;

  /// Whether each instance has storage for it, before attributes have their say.
  [[nodiscard]] bool is_stored() const { return !is_static && !is_computed && !is_override; }
};

struct Case : Head {
  /// Always of the form `tuple`, even with one element.
  std::optional<TypeSyntax> payload;
};

struct GenericParameter {
  Text name;
  /// After its colon, and from the `where` clause.
  std::vector<TypeSyntax> constraints;
};

struct Parameter {
  /// Empty for `_`.
  Text label;
  TypeSyntax type;
  /// It has a default value, or is variadic.
  bool may_be_omitted = false;
};

/// A function, or an initialiser, whose name is `init`.
struct Function : Head {
  std::vector<GenericParameter> generics;
  std::vector<Parameter> parameters;
  std::optional<TypeSyntax> result;
  /// `init?` or `init!`.
  bool is_failable = false;
};

/// A `typealias`, or an `associatedtype`, which has no target.
struct Alias : Head {
  std::vector<GenericParameter> generics;
  std::optional<TypeSyntax> target;
};

/// A declaration in a branch of an #if that was not taken.
struct Inactive {
  enum class What : std::uint8_t { storage, type, alias };

  What what = What::storage;
  Text name;
  std::uint32_t line = 0;
  /// The directive, such as `#if os(macOS)`.
  std::string condition;
  /// Empty if the branch is certainly not taken.
  std::vector<Doubt> open_conditions;
};

struct TypeDeclaration;

/// The members of a type or an extension, or the top level of a file. Each list is in the order written.
struct Members {
  std::vector<TypeDeclaration> types;
  std::vector<Alias> aliases;
  std::vector<Property> properties;
  std::vector<Case> cases;
  std::vector<Function> functions;
  std::vector<Inactive> inactive;
  /// The names of macros that stand among the members, as in `#makeMembers()`.
  std::vector<Text> macros;
};

enum class Introducer : std::uint8_t { structure, enumeration, class_type, actor, protocol, extension };

struct TypeDeclaration : Head {
  Introducer introducer = Introducer::structure;
  /// For an extension, what it extends. Its `name` is then the text of this.
  TypeSyntax extended;
  std::vector<GenericParameter> generics;
  /// After the colon, and for a protocol from `where Self: ...` too.
  std::vector<TypeSyntax> inherited;
  /// With its braces.
  Text body;
  Members members;
  /// Part of it did not parse, so members may be missing. This indexes File::faults.
  std::optional<std::size_t> fault;

  [[nodiscard]] bool declares_initialiser() const {
    return std::ranges::count(members.functions, "init", &Function::name) > 0;
  }
  /// Whether a nested type or alias has this name, such as CodingKeys.
  [[nodiscard]] bool declares_type(Text wanted) const {
    return std::ranges::count(members.types, wanted, &Head::name) > 0 ||
           std::ranges::count(members.aliases, wanted, &Head::name) > 0;
  }
};

struct Import {
  Text module;
  /// `@_exported`: whoever imports this file's module sees that one too.
  bool is_exported = false;
  bool is_testable = false;
};

/// A `macro` declaration.
struct Macro {
  Text name;
  /// One of its roles is `member`, `memberAttribute`, `peer` or `accessor`.
  bool may_change_storage = false;
};

/// A place that does not parse.
struct Fault {
  std::uint32_t line = 0;
  std::string message;
};

struct File {
  std::string path;
  std::shared_ptr<const std::string> text;
  std::vector<Import> imports;
  std::vector<Macro> macros;
  Members top;
  std::vector<Fault> faults;

  [[nodiscard]] std::size_t offset_of(Text piece) const {
    return static_cast<std::size_t>(piece.data() - text->data());
  }
};

}  // namespace ivarfit::swift::syntax
