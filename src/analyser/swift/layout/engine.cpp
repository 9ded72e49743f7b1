#include "swift/layout/engine.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include <bit>
#include <utility>

#include "support/error.h"
#include "swift/layout/limits.h"
#include "swift/types/spelling.h"

namespace ivarfit::swift {
namespace {

std::string remedy_for_undeclared(std::string_view name) {
  if (is_imported(name)) return "pass the header or binary that declares it with --with";
  const std::string_view module = name.substr(0, name.find('.'));
  return module == unnamed_module || module == name
             ? "pass the module that declares it with --with"
             : fmt::format("pass {}'s binary, source or .swiftinterface with --with", module);
}

/// Nested compositions and aliases for them become one list.
void flatten(Resolver& resolver, TypeRef type, std::vector<TypeRef>& members, bool& class_bound) {
  std::vector<TypeRef> pending{type};
  for (std::size_t next = 0; next < pending.size() && next < limits::nesting; ++next) {
    const TypeRef part = resolver.canonical(pending[next]);
    if (part->node == Node::existential) {
      class_bound |= part->class_bound;
      llvm::append_range(pending, part->children);
    } else if (llvm::none_of(members, [&](TypeRef other) { return other->name == part->name; })) {
      members.push_back(part);
    }
  }
}

}  // namespace

Layout Engine::unknown(Code code, std::string reason, std::string remedy) {
  return {.fixed = false, .doubts = {keep({Certainty::unknown, code, std::move(reason), std::move(remedy)})}};
}

const Layout& Engine::layout_of(TypeRef type) {
  if (depth_ > 0) return remembered(type);
  instances_left_ = limits::instances;
  const Layout* layout = nullptr;
  const auto failure = failure_of([&] { layout = &remembered(type); });
  return failure ? keep(unknown(codes::swift_limit, *failure)) : *layout;
}

const Layout& Engine::remembered(TypeRef type) {
  const auto refuse_past = [&](std::uint32_t nesting) {
    if (nesting > limits::nesting) throw Error("its types are nested more than {} deep", limits::nesting);
  };
  const auto [entry, is_new] = layouts_.try_emplace(type);
  std::optional<Layout>& slot = entry->second;
  if (!is_new) {
    if (!slot) throw Error("{} contains itself", spelling_of(type));
    refuse_past(depth_ + slot->nesting);
    return *slot;
  }

  const auto forget = llvm::make_scope_exit([&] {
    if (!slot) layouts_.erase(type);
  });
  const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
  refuse_past(std::max(depth_, type->height));
  if (type->node == Node::nominal && type->height > 1 && wrapped_by_optional(type) == nullptr) {
    if (instances_left_ == 0) throw Error("it holds more than {} different generic types", limits::instances);
    --instances_left_;
  }
  Layout layout = compute(type);
  if (layout.size > limits::size) throw Error("{} takes more than 4 GB", spelling_of(type));
  ++layout.nesting;
  return slot.emplace(std::move(layout));
}

Layout Engine::compute(TypeRef type) {
  if (const TypeRef meant = resolver_.canonical(type); meant != type) return layout_of(meant);
  switch (type->node) {
    case Node::nominal: return nominal(type);
    case Node::tuple: return anatomy_of_tuple(type).whole;
    case Node::function: return leaves_.function(type->convention);
    case Node::existential: return existential(type, false);
    case Node::metatype: return metatype(type);
    case Node::ownership: return owned(type);
    case Node::parameter:
      return type->class_bound ? leaves_.plain_pointer() : Layout{.fixed = false, .depends_on = {type}};
    case Node::member: return member(type);
    case Node::opaque: return opaque_layout(type->figures);
    case Node::builtin:
      if (type->children.size() == 2) return repeated(type);
      if (std::optional<Layout> layout = leaves_.builtin(type->name)) return std::move(*layout);
      break;
    case Node::integer: break;
    case Node::unresolved:
      return unknown(codes::swift_unresolved_type,
                     type->name.empty() || type->name == "_"
                         ? fmt::format("a type is not known: {}", type->detail)
                         : fmt::format("{} is not known: {}", type->name, type->detail),
                     type->remedy.str());
  }
  return unknown(codes::swift_unresolved_type, fmt::format("the size of {} is not known", spelling_of(type)));
}

Layout Engine::nominal(TypeRef type) {
  const DeclKind kind = resolver_.kind_of(type);
  if (kind == DeclKind::protocol) return existential(type, false);
  if (is_reference(kind)) return is_imported(type->name) ? leaves_.foreign_reference() : leaves_.pointer();
  const Instance instance = resolver_.instance_of(type);
  if (instance.declaration != nullptr) return value(instance).whole;
  return unknown(codes::swift_undeclared_type, fmt::format("no input declares {}", display_name(type->name)),
                 remedy_for_undeclared(type->name));
}

Layout Engine::repeated(TypeRef type) {
  const TypeRef count = type->children.front();
  Layout layout = layout_of(type->children.back());
  if (count->node != Node::integer) {
    layout.inherit(layout_of(count));
    layout.size = 0;
    return layout;
  }
  if (count->index == 0) return {};
  if (layout.size > 0) layout.size = llvm::SaturatingMultiply(count->index, layout.stride());
  layout.may_have_more_spare |= !layout.spare.empty();
  layout.spare.clear();
  if (type->name == "Vector" && layout.size > 0)
    layout.alignment = std::min(std::bit_floor(layout.size), largest_alignment);
  return layout;
}

Layout Engine::member(TypeRef type) {
  TypeRef root = type;
  while (root->node == Node::member) root = root->inner;
  if (root->node == Node::parameter) return {.fixed = false, .depends_on = {type}};
  return unknown(codes::swift_unresolved_type,
                 fmt::format("the associated type {} is not known", spelling_of(type)));
}

Layout Engine::metatype(TypeRef type) {
  TypeRef instance = resolver_.canonical(type->inner);
  // The metatype of a metatype is stored if that one is.
  for (std::uint32_t level = 0; instance->node == Node::metatype && level < limits::nesting; ++level) {
    type = type->is_stored_metatype ? type : instance;
    instance = resolver_.canonical(instance->inner);
  }
  const DeclKind kind = resolver_.kind_of(instance);
  if (!type->class_bound && (instance->node == Node::existential || kind == DeclKind::protocol))
    return existential(instance, true);
  if (type->is_stored_metatype || is_reference(kind) || instance->node == Node::parameter ||
      instance->node == Node::member) {
    return leaves_.pointer();
  }
  // The metatype of a value type has one value, so it takes no room. An unknown type might be a class.
  const bool unclear =
      instance->node == Node::unresolved || (instance->node == Node::nominal && kind == DeclKind::unknown);
  return unclear ? layout_of(instance) : Layout{};
}

Layout Engine::owned(TypeRef type) {
  TypeRef referent = resolver_.canonical(type->inner);
  const TypeRef wrapped = wrapped_by_optional(referent);
  if (wrapped != nullptr) referent = resolver_.canonical(wrapped);
  std::vector<TypeRef> members;
  bool class_bound = false;
  flatten(resolver_, referent, members, class_bound);
  const bool native =
      llvm::any_of(members, [&](TypeRef member) { return resolver_.is_native_class(member); });

  Layout strong = layout_of(referent);
  if (!strong.is_sized()) {
    // Whatever it refers to is a class, or a protocol that would add a word.
    const Layout referred = std::exchange(strong, leaves_.plain_pointer());
    for (const Doubt* doubt : referred.doubts) {
      strong.add_doubt(
          keep({Certainty::assumed, doubt->code,
                doubt->reason + "; it was taken to be a class, or an Objective-C protocol", doubt->remedy}));
    }
  } else if (!strong.loadable) {
    // A protocol that was not known to be for classes must be, since it is held weakly.
    strong = existential(resolver_.types().existential({referent}, true), false);
  }
  return leaves_.owned(type->ownership, strong, native, wrapped != nullptr);
}

void Engine::add_constraint(TypeRef member, Constraints& constraints, Layout& doubts) {
  const Declaration* declaration = resolver_.declaration_of(member);
  constraints.class_bound |= resolver_.is_class_bound(member);
  if (is_reference(resolver_.kind_of(member))) {
    constraints.native |= resolver_.is_native_class(member);
  } else if (declaration != nullptr) {
    if (!declaration->is_objc && !declaration->is_marker && !is_imported(member->name))
      ++constraints.witness_tables;
    for (const Doubt& doubt : declaration->doubts) doubts.add_doubt(&doubt);
  } else if (member->node != Node::nominal) {
    doubts.inherit(layout_of(member));
  } else if (!is_imported(member->name)) {
    ++constraints.witness_tables;
    doubts.add_doubt(
        keep({Certainty::assumed, codes::swift_undeclared_type,
              fmt::format("no input declares the protocol {}, so it was taken not to require a class",
                          display_name(member->name)),
              remedy_for_undeclared(member->name)}));
  }
}

Layout Engine::existential(TypeRef type, bool of_metatype) {
  Constraints constraints;
  std::vector<TypeRef> members;
  flatten(resolver_, type, members, constraints.class_bound);
  std::vector<Atom> implied;
  if (members.size() > 1) {
    for (const TypeRef member : members) {
      for (const TypeRef ancestor : resolver_.ancestors_of(member)) implied.push_back(ancestor->name);
    }
  }

  Layout doubts;
  bool has_error = false;
  for (const TypeRef member : members) {
    if (llvm::is_contained(implied, member->name) && !is_reference(resolver_.kind_of(member))) continue;
    add_constraint(member, constraints, doubts);
    has_error |= member->name == "Swift.Error";
  }
  constraints.is_error = has_error && constraints.witness_tables == 1 && !constraints.class_bound;
  Layout layout = of_metatype ? leaves_.existential_metatype(constraints) : leaves_.existential(constraints);
  if (!doubts.is_sized()) layout = leaves_.plain_pointer();
  layout.inherit(doubts);
  return layout;
}

}  // namespace ivarfit::swift
