#include "swift/describe/properties.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <array>

#include "swift/types/spelling.h"

namespace ivarfit::swift {
namespace {

constexpr std::string_view lazy_prefix = "$__lazy_storage_$_";

/// A binary does not mark a wrapper, but one that stores its value does so under the required name.
bool is_wrapper(const Declaration* declaration) {
  return declaration != nullptr &&
         (declaration->is_property_wrapper || llvm::any_of(declaration->properties, [](const Property& held) {
            return held.name == "wrappedValue";
          }));
}

std::string declaration_as_written(const Property& property, TypeRef type, Resolver& resolver) {
  if (!property.written.empty()) return property.written.str();
  if (property.name == actor_storage_name) return "(the actor's queue and state)";
  if (property.name.starts_with(lazy_prefix)) return fmt::format("lazy var {}", written_name(property));
  if (property.name.starts_with('_') && is_wrapper(resolver.declaration_of(type)))
    return fmt::format("@{} var {}", without_module(type->name), property.name.substr(1));
  constexpr std::array<std::string_view, 3> ownerships{"weak ", "unowned ", "unowned(unsafe) "};
  return fmt::format(
      "{}{} {}",
      type->node == Node::ownership ? ownerships.at(static_cast<std::size_t>(type->ownership)) : "",
      property.is_var ? "var" : "let", property.name);
}

Holding holding_of(TypeRef type, const Layout& layout, Engine& engine) {
  if (type->node == Node::ownership)
    return type->ownership == Ownership::weak ? Holding::weak : Holding::unowned;
  if (type->node == Node::function) return Holding::closure;
  const DeclKind kind = engine.resolver().kind_of(type);
  if (is_reference(kind) || (type->node == Node::parameter && type->class_bound)) return Holding::reference;
  if (type->node != Node::existential && kind != DeclKind::protocol) return Holding::value;
  return layout.loadable ? Holding::reference : Holding::existential;
}

Form form_of(TypeRef type) {
  return llvm::StringSwitch<Form>(type->name)
      .Case("Swift.Bool", Form::boolean)
      .Cases("Swift.Int", "Swift.Int8", "Swift.Int16", "Swift.Int32", "Swift.Int64", Form::signed_integer)
      .Cases("Swift.UInt", "Swift.UInt8", "Swift.UInt16", "Swift.UInt32", "Swift.UInt64",
             Form::unsigned_integer)
      .Cases("Swift.Float", "Swift.Double", "CoreGraphics.CGFloat", "CoreFoundation.CGFloat",
             "__C.NSTimeInterval", Form::floating)
      .Cases("Swift.UnsafePointer", "Swift.UnsafeMutablePointer", "Swift.UnsafeRawPointer",
             "Swift.UnsafeMutableRawPointer", "Swift.OpaquePointer", Form::pointer)
      .Default(Form::other);
}

}  // namespace

std::string_view written_name(const Property& property) {
  return property.name.substr(property.name.starts_with(lazy_prefix) ? lazy_prefix.size() : 0);
}

Field describe_field(const PlacedField& placed, Engine& engine) {
  Resolver& resolver = engine.resolver();
  const Layout& layout = *placed.layout;
  Field field{.type = spelling_of(placed.type),
              .offset = placed.offset,
              .size = layout.size,
              .alignment = layout.alignment,
              .unsized = !layout.is_sized(),
              .swift = {.extra_inhabitants = layout.extra_inhabitants}};
  if (const Property* property = placed.property) {
    field.name = property->name;
    field.location = property->location;
    field.swift.declaration = declaration_as_written(*property, placed.type, resolver);
    if (!property->written_type.empty() && !property->type->is_dependent) field.type = property->written_type;
  }

  const TypeRef type = resolver.canonical(placed.type);
  const TypeRef wrapped = wrapped_by_optional(type);
  const Layout& payload = wrapped != nullptr ? engine.layout_of(wrapped) : layout;
  if (wrapped != nullptr && payload.is_sized()) field.swift.wrapped_size = payload.size;
  field.swift.holding = holding_of(wrapped != nullptr ? resolver.canonical(wrapped) : type, payload, engine);
  const bool is_object = field.swift.holding == Holding::reference && layout.size == layout.alignment;
  field.shape.form = is_object ? Form::object : form_of(type);
  if (field.shape.form == Form::boolean) field.value = Value::boolean;
  return field;
}

}  // namespace ivarfit::swift
