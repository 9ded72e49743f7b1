// The engine's rules for types that have members: structs, tuples, enums, and the instances of classes.
#include <llvm/ADT/STLExtras.h>

#include <functional>
#include <utility>

#include "support/error.h"
#include "swift/layout/engine.h"
#include "swift/layout/limits.h"
#include "swift/types/spelling.h"

namespace ivarfit::swift {
namespace {

const Property& actor_storage() {
  static const TypeNode type{.node = Node::builtin, .name = "DefaultActorStorage"};
  static const Property storage{.name = actor_storage_name, .type = &type};
  return storage;
}

bool lacks_actor_storage(const Declaration& declaration) {
  return declaration.kind == DeclKind::actor && !declaration.custom_executor &&
         llvm::none_of(declaration.properties, [](const Property& property) {
           return property.type->node == Node::builtin && property.type->name.ends_with("ActorStorage");
         });
}

/// Whether all code that may know the layout of `owner` knows the size of its part.
bool is_fixed_for(const Declaration& owner, const Layout& part) {
  return part.fixed && (part.fixed_within.empty() || (part.fixed_within == owner.module && !owner.frozen));
}

}  // namespace

Anatomy Engine::anatomy_of(const Instance& instance) {
  return is_reference(instance.declaration->kind) ? object(instance) : value(instance);
}

Anatomy Engine::anatomy_of_tuple(TypeRef tuple) {
  Anatomy anatomy;
  Packer packer;
  for (const TypeRef element : tuple->children) {
    const Layout& layout = layout_of(element);
    anatomy.fields.push_back({.type = element, .layout = &layout, .offset = packer.add(layout)});
  }
  anatomy.whole = std::move(packer).finish();
  return anatomy;
}

Layout Engine::layout_with(const Instance& instance, std::span<const Case> cases) {
  return enumeration(instance, cases).whole;
}

const Layout& Engine::field_layout(const Property& property, TypeRef type) {
  const Layout& layout = layout_of(type);
  if (property.stored_figures && stored_ == StoredFigures::win && !type->is_dependent) {
    const Figures& stored = *property.stored_figures;
    if (!layout.doubts.empty() && stored.size > 0) {
      Layout confirmed = layout.is_sized() && layout.size == stored.size ? layout : opaque_layout(stored);
      confirmed.doubts.clear();
      // The figure for a resilient type is what some old release had.
      if (layout.fixed || !layout.is_sized()) return keep(std::move(confirmed));
    }
  }
  if (property.doubts.empty()) return layout;
  Layout doubted = layout;
  for (const Doubt& doubt : property.doubts) doubted.add_doubt(&doubt);
  return keep(std::move(doubted));
}

Anatomy Engine::record(const Instance& instance, std::uint64_t start) {
  Anatomy anatomy{.start = start};
  Packer packer(start);
  const auto place = [&](const Property& property) {
    const TypeRef type = resolver_.substitute(property.type, instance);
    const Layout& layout = field_layout(property, type);
    anatomy.fields.push_back({&property, type, &layout, packer.add(layout)});
  };
  if (lacks_actor_storage(*instance.declaration)) place(actor_storage());
  llvm::for_each(instance.declaration->properties, place);
  anatomy.whole = std::move(packer).finish();
  return anatomy;
}

Anatomy Engine::enumeration(const Instance& instance, std::span<const Case> cases) {
  const Declaration& declaration = *instance.declaration;
  const Instance generic = resolver_.generic_instance(declaration);
  Anatomy anatomy;
  std::vector<Payload> payloads;
  Layout of_empty_payloads;
  bool shares_bits = !declaration.laid_out_at_run_time;
  for (const Case& each : cases) {
    PlacedCase& placed = anatomy.cases.emplace_back(&each);
    if (each.payload == nullptr) continue;
    placed.payload = resolver_.substitute(each.payload, instance);
    const TypeRef box = each.indirect ? resolver_.types().builtin("NativeObject") : nullptr;
    placed.layout = &layout_of(each.indirect ? box : placed.payload);
    const Layout& declared = each.indirect || !each.payload->is_dependent
                                 ? *placed.layout
                                 : layout_of(resolver_.substitute(each.payload, generic));
    const bool fixed = is_fixed_for(declaration, declared);
    shares_bits &= fixed;
    if (fixed && declared.size == 0) {
      of_empty_payloads.inherit(declared);
    } else {
      payloads.push_back({placed.layout, &declared});
    }
  }

  EnumLayout result = lay_out_enum(payloads, cases.size() - payloads.size(), shares_bits);
  anatomy.whole = std::move(result.whole);
  anatomy.whole.inherit(of_empty_payloads);
  anatomy.tag = result.tag;
  if (result.may_be_smaller) {
    anatomy.whole.add_doubt(keep(
        {Certainty::assumed, codes::swift_spare_bits,
         fmt::format("the tag of {} was given a byte of its own, though its payloads may have bits to spare",
                     without_module(declaration.name)),
         "pass the built binary, which stores the size"}));
  }
  return anatomy;
}

/// The compiler's answer wins. The parts are still worth having where they agree, for their spare bits.
void Engine::apply_stored(const Declaration& declaration, Anatomy& anatomy) {
  Layout& whole = anatomy.whole;
  const Stored& stored = *declaration.stored;
  anatomy.adds_up = whole.is_sized() && !declaration.members_hidden && whole.size == stored.figures.size;
  if (!anatomy.adds_up || whole.figures() != stored.figures) {
    const Layout parts = std::exchange(whole, opaque_layout(stored.figures));
    whole.loadable = parts.loadable;
    whole.movable = parts.movable;
  }
  whole.may_have_more_spare |= !whole.doubts.empty();
  whole.doubts.clear();
  whole.fixed = true;
  whole.movable = stored.movable.value_or(whole.movable);
  whole.loadable &= whole.movable;
  for (PlacedField& field : anatomy.fields) {
    // An empty field's stored offset may be 0.
    const bool empty = field.layout->is_sized() && field.layout->size == 0;
    if (!empty) field.offset = field.property->stored_offset.value_or(field.offset);
  }
}

Anatomy Engine::value(const Instance& instance) {
  const Declaration& declaration = *instance.declaration;
  const bool uses_stored =
      declaration.stored && (stored_ == StoredFigures::win || declaration.members_hidden ||
                             is_imported(declaration.name) || declaration.is_objc);
  Anatomy anatomy;
  const auto lay_out_members = [&] {
    if (declaration.underlying != nullptr) {
      for (const Case& each : declaration.cases) anatomy.cases.push_back({&each});
      anatomy.whole = layout_of(resolver_.substitute(declaration.underlying, instance));
      if (declaration.is_objc)
        anatomy.tag = {TagPlace::bytes, static_cast<std::uint32_t>(anatomy.whole.size)};
    } else if (declaration.kind == DeclKind::enumeration) {
      anatomy = enumeration(instance, declaration.cases);
    } else {
      anatomy = record(instance, 0);
    }
  };
  if (uses_stored) {
    if (auto failure = failure_of(lay_out_members))
      anatomy.whole = unknown(codes::swift_limit, std::move(*failure));
    apply_stored(declaration, anatomy);
  } else {
    lay_out_members();
    anatomy.whole.alignment = std::max(anatomy.whole.alignment, declaration.requested_alignment);
    if (declaration.members_hidden && declaration.underlying == nullptr)
      anatomy.whole.inherit(hidden(declaration));
  }

  Layout& whole = anatomy.whole;
  // An integer uses every bit.
  if (declaration.kind == DeclKind::enumeration && (declaration.is_objc || is_imported(declaration.name)))
    whole.may_have_more_spare = false;
  // A generic type may be left to the runtime for its parameters alone, and then its instances are fixed.
  whole.fixed &= !declaration.laid_out_at_run_time || !declaration.parameters.empty();
  if (declaration.resilient) whole.inherit({.fixed_within = declaration.module});
  for (const Doubt& doubt : declaration.doubts) whole.add_doubt(&doubt);
  return anatomy;
}

Layout Engine::hidden(const Declaration& declaration) {
  if (llvm::is_contained(llvm::map_range(declaration.doubts, std::mem_fn(&Doubt::level)), Certainty::unknown))
    return {.fixed = false};
  return unknown(codes::swift_hidden_members,
                 fmt::format("the members of {} are not known", display_name(declaration.name)),
                 "pass its source, or a build with reflection metadata");
}

/// Only the size matters here: an ancestor's doubts reach a class when the chains are resolved.
const Layout& Engine::superclass_layout(const Instance& instance) {
  const std::uint64_t word = leaves_.word();
  const auto superclass_of = [&](const Instance& subclass) -> TypeRef {
    const TypeRef declared = subclass.declaration->superclass;
    return declared != nullptr ? resolver_.canonical(resolver_.substitute(declared, subclass)) : nullptr;
  };
  const TypeRef nearest = superclass_of(instance);
  std::vector<std::pair<TypeRef, Instance>> waiting;
  for (TypeRef type = nearest; !objects_.contains(type); type = superclass_of(waiting.back().second)) {
    // A root class starts with its class and its reference counts. Of an Objective-C class the compiler sees
    // one word, whatever its real size, and the runtime then slides the fields. The entry also ends a cycle.
    objects_[type].size = type == nullptr ? 2 * word : word;
    if (type == nullptr || is_imported(type->name) || type->height > limits::nesting) break;
    Instance parent = resolver_.instance_of(type);
    if (parent.declaration == nullptr || !is_reference(parent.declaration->kind)) break;
    waiting.emplace_back(type, std::move(parent));
  }
  for (const auto& [type, parent] : llvm::reverse(waiting)) objects_[type] = object(parent).whole;
  return objects_[nearest];
}

Anatomy Engine::object(const Instance& instance) {
  const Declaration& declaration = *instance.declaration;
  const Layout& inherited = superclass_layout(instance);
  Anatomy anatomy = record(instance, inherited.size);
  Layout& whole = anatomy.whole;
  whole.alignment = std::max({whole.alignment, inherited.alignment, leaves_.word()});
  whole.extra_inhabitants = 0;
  whole.inherit({.depends_on = inherited.depends_on});
  if (declaration.stored && stored_ == StoredFigures::win) {
    apply_stored(declaration, anatomy);
    anatomy.start = declaration.stored->instance_start;
  } else if (declaration.members_hidden) {
    whole.inherit(hidden(declaration));
  }
  for (const Doubt& doubt : declaration.doubts) whole.add_doubt(&doubt);
  return anatomy;
}

}  // namespace ivarfit::swift
