#include "swift/source/storage.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <utility>

namespace ivarfit::swift::source {
namespace {

constexpr std::string_view give_the_binary = "give the built binary, which holds what the macro added";

/// The compiler's own attributes, and those of Apple's macros that are dealt with here or add nothing.
bool is_known_attribute(Text name) {
  return name.empty() || !llvm::isUpper(name.front()) ||
         llvm::is_contained<Text>(
             {"MainActor", "Sendable", "IBOutlet", "IBInspectable", "IBDesignable", "GKInspectable",
              "NSCopying", "UIApplicationMain", "NSApplicationMain", "ViewBuilder", "ToolbarContentBuilder",
              "SceneBuilder", "CommandsBuilder", "ObservationIgnored", "ObservationTracked", "Suite",
              "DebugDescription", "Animatable", "AnimatableIgnored"},
             name);
}

/// App Intents gives these short names to whatever adopts one of its many protocols.
Text intents_wrapper_named(Text name) {
  if (name == "Parameter") return "IntentParameter";
  if (name == "Property") return "EntityProperty";
  return name == "Dependency" ? "AppDependency" : "";
}

bool is_model_attribute(Text name) {
  return name == "Attribute" || name == "Relationship" || name == "Transient";
}

/// As in "@State lazy var count".
std::string written_form_of(const syntax::Property& property, std::string wrappers) {
  if (property.is_lazy) wrappers += "lazy ";
  if (property.ownership == syntax::Ownership::weak) wrappers += "weak ";
  if (property.ownership == syntax::Ownership::unowned) wrappers += "unowned ";
  if (property.ownership == syntax::Ownership::unowned_unsafe) wrappers += "unowned(unsafe) ";
  return fmt::format("{}{} {}", wrappers, property.is_let ? "let" : "var", property.name);
}

Ownership ownership_in_tree(syntax::Ownership written) {
  if (written == syntax::Ownership::weak) return Ownership::weak;
  return written == syntax::Ownership::unowned ? Ownership::unowned : Ownership::unmanaged;
}

}  // namespace

Storage::Storage(NameResolver& resolver, const Sources& sources) : resolver_(resolver), inference_(resolver) {
  for (const SourceFile& file : sources.files) {
    for (const syntax::Macro& macro : file.syntax.macros) macros_[macro.name] |= macro.may_change_storage;
  }
}

Storage::Meaning Storage::meaning_of(const syntax::Attribute& attribute, const Scope& scope, Doubts& doubts) {
  const Text name = attribute.name();
  const bool is_declared =
      resolver_.table().top_level(name) && !resolver_.table().top_level(name)->types.empty();
  if (is_known_attribute(name) && !is_declared) return {};
  if (const auto macro = macros_.find(name); macro != macros_.end())
    return {macro->second ? Role::unknown : Role::none};
  TypeRef type = resolver_.resolve_as_written(attribute.type, scope, doubts, {.as_attribute = true});
  if (const Text aliased = intents_wrapper_named(name);
      type->node == Node::unresolved && !aliased.empty() && scope.unit->sees("AppIntents"))
    type = resolver_.system_type(aliased);
  const Symbol* const symbol = type->node == Node::nominal ? resolver_.symbol_of(type) : nullptr;
  if (symbol && symbol->head)
    return {symbol->head->attribute("propertyWrapper") ? Role::wrapper : Role::none, type};
  if (is_known_attribute(name) || name.ends_with("Actor") || name.ends_with("Builder")) return {};
  // A binary does not say that a type is a wrapper, but nothing else could stand here.
  const bool is_wrapper = symbol && (symbol->declaration->is_property_wrapper ||
                                     !symbol->declaration->image.empty() || name == "Query");
  return {is_wrapper ? Role::wrapper : Role::unknown, type};
}

bool Storage::is_harmless(const syntax::Attribute& attribute, const Scope& scope) {
  Doubts ignored;
  return attribute.name() == "Observable" || attribute.name() == "Model" ||
         meaning_of(attribute, scope, ignored).role == Role::none;
}

void Storage::describe(const Scope& body, Declaration& into) {
  for (const syntax::Property& property : body.syntax->members.properties) {
    if (!property.is_stored() || property.attribute("NSManaged")) continue;
    Property stored = storage_of(property, body);
    apply_macros(body, property, stored);
    into.properties.push_back(std::move(stored));
  }
  add_macro_storage(body, into);
}

TypeRef Storage::referent_of(const syntax::Property& property, const Scope& scope, Doubts& doubts) {
  const bool is_outlet = property.attribute("IBOutlet") != nullptr;
  if (!property.type || (property.ownership == syntax::Ownership::strong && !is_outlet))
    return inference_.type_of(property, scope, doubts);
  const bool is_optional = property.type->form == syntax::TypeSyntax::Form::optional;
  const syntax::TypeSyntax* written = is_optional ? property.type->parts.data() : &*property.type;
  if (written->form == syntax::TypeSyntax::Form::existential) written = written->parts.data();
  TypeRef type = resolver_.resolve_as_written(*written, scope, doubts);
  // An outlet is one Objective-C reference, whatever it is called.
  if (type->node == Node::unresolved)
    type =
        is_outlet ? resolver_.undeclared().as_class(type) : resolver_.undeclared().as_referent(type, doubts);
  return is_optional ? resolver_.types().optional(type) : type;
}

Property Storage::storage_of(const syntax::Property& property, const Scope& scope) {
  TypePool& types = resolver_.types();
  Property stored{
      .name = property.name, .is_var = !property.is_let, .location = scope.unit->locate(property)};
  stored.type = referent_of(property, scope, stored.doubts);
  if (property.ownership == syntax::Ownership::weak && !wrapped_by_optional(stored.type))
    stored.type = types.optional(stored.type);
  std::string wrappers;
  for (const syntax::Attribute& attribute : llvm::reverse(property.attributes)) {
    if (is_model_attribute(attribute.name()) && scope.syntax->attribute("Model")) continue;
    const auto [role, type] = meaning_of(attribute, scope, stored.doubts);
    if (role == Role::none) continue;
    wrappers.insert(0, fmt::format("@{} ", attribute.type.text));
    if (role == Role::unknown && !type) {
      assume(stored.doubts, codes::swift_macro,
             fmt::format("the macro @{} is taken to leave {} as it is", attribute.name(), property.name),
             give_the_binary);
      continue;
    }
    stored.name = fmt::format("_{}", property.name);
    if (role == Role::wrapper) {
      stored.type = wrap(type, attribute, stored.type, scope, stored.doubts);
      // In `@Clamped(Float(0)...1) var x = 0.5`, the arguments make the literal a Float.
      if (!property.type && !attribute.arguments.empty() && stored.type != type &&
          !is_reference(type->declared_as) && resolver_.symbol_of(type)->own)
        assume(stored.doubts, codes::swift_guessed_type,
               fmt::format("the arguments of @{} are taken to leave the type as it is", attribute.name()),
               "write the property's type");
    } else {
      stored.type = type->node == Node::unresolved
                        ? type
                        : resolver_.undeclared().unresolved(attribute.name(), *scope.unit);
    }
  }
  if (property.is_lazy) {
    stored.name = fmt::format("$__lazy_storage_$_{}", property.name);
    stored.type = types.optional(stored.type);
  }
  if (stored.name == property.name && property.type && property.type->text.find('\n') == Text::npos)
    stored.written_type = property.type->text;
  if (property.ownership != syntax::Ownership::strong)
    stored.type = types.owned(ownership_in_tree(property.ownership), stored.type);
  stored.written = written_form_of(property, std::move(wrappers));
  add_doubts(stored.doubts, property.open_conditions);
  return stored;
}

void Storage::apply_macros(const Scope& body, const syntax::Property& property, Property& stored) {
  const bool is_persisted = body.syntax->attribute("Model") && !property.attribute("Transient");
  const bool is_observed = body.syntax->attribute("Observable") && !property.attribute("ObservationIgnored");
  if (property.is_let || (!is_persisted && !is_observed)) return;
  stored.name = fmt::format("_{}", property.name);
  if (!is_persisted) return;
  // The value itself lives in the model's backing data.
  stored.type = resolver_.types().optional(resolver_.types().tuple({}));
  stored.written_type = "_SwiftDataNoType?";
  stored.doubts = property.open_conditions;
}

void Storage::add_macro_storage(const Scope& body, Declaration& into) {
  const syntax::TypeDeclaration& type = *body.syntax;
  const auto add = [&](Atom name, TypeRef stored, bool is_var) {
    into.properties.push_back({.name = name, .type = stored, .is_var = is_var, .location = into.location});
  };
  if (type.attribute("Model")) {
    add("_$backingData", resolver_.system_type("BackingData"), true);
    assume(into.doubts, codes::swift_macro, "what @Model stores is not documented, and changes with the SDK",
           give_the_binary);
  }
  const bool has_registrar =
      std::ranges::count(into.properties, "_$observationRegistrar", &Property::name) > 0;
  if ((type.attribute("Model") || type.attribute("Observable")) && !has_registrar)
    add("_$observationRegistrar", resolver_.system_type("ObservationRegistrar"), false);
}

}  // namespace ivarfit::swift::source
