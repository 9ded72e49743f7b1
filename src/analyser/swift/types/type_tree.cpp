#include "swift/types/type_tree.h"

#include <llvm/ADT/Hashing.h>

#include <algorithm>

namespace ivarfit::swift {

std::size_t TypePool::Hash::operator()(const TypeNode& node) const {
  // Equal atoms share an address.
  llvm::hash_code hash = llvm::hash_combine(
      node.node, node.name.data(), node.identity.data(), node.detail.data(), node.inner, node.depth,
      node.index, node.figures.size, llvm::hash_combine_range(node.children.begin(), node.children.end()));
  for (const Atom label : node.labels) hash = llvm::hash_combine(hash, label.data());
  return hash;
}

TypeRef TypePool::intern(TypeNode node) {
  node.is_dependent = node.node == Node::parameter;
  node.height = 1;
  const auto include = [&](TypeRef part) {
    node.is_dependent |= part->is_dependent;
    node.height = std::max(node.height, part->height + 1);
  };
  std::ranges::for_each(node.children, include);
  if (node.inner != nullptr) include(node.inner);
  const std::scoped_lock lock(mutex_);
  return &*nodes_.insert(std::move(node)).first;
}

TypeRef TypePool::nominal(Nominal nominal) {
  const bool parent_matters =
      nominal.parent != nullptr && (!nominal.parent->children.empty() || nominal.parent->inner != nullptr);
  return intern({.node = Node::nominal,
                 .declared_as = nominal.kind,
                 .name = nominal.name,
                 .identity = nominal.identity,
                 .inner = parent_matters ? nominal.parent : nullptr,
                 .children = std::move(nominal.arguments)});
}

TypeRef TypePool::optional(TypeRef wrapped) {
  return nominal({"Swift.Optional", DeclKind::enumeration, {wrapped}});
}

TypeRef TypePool::array(TypeRef element) { return nominal({"Swift.Array", DeclKind::structure, {element}}); }

TypeRef TypePool::dictionary(TypeRef key, TypeRef value) {
  return nominal({"Swift.Dictionary", DeclKind::structure, {key, value}});
}

TypeRef TypePool::tuple(std::vector<TypeRef> elements, std::vector<Atom> labels) {
  if (std::ranges::all_of(labels, [](Atom label) { return label.empty(); })) labels.clear();
  if (elements.size() == 1 && labels.empty()) return elements.front();
  if (!labels.empty()) labels.resize(elements.size());
  return intern({.node = Node::tuple, .children = std::move(elements), .labels = std::move(labels)});
}

TypeRef TypePool::function(std::vector<TypeRef> parameters, TypeRef result, Convention convention,
                           Atom effects) {
  return intern({.node = Node::function,
                 .convention = convention,
                 .detail = effects,
                 .inner = result,
                 .children = std::move(parameters)});
}

TypeRef TypePool::existential(std::vector<TypeRef> members, bool class_bound) {
  return intern({.node = Node::existential, .class_bound = class_bound, .children = std::move(members)});
}

TypeRef TypePool::metatype(TypeRef instance) { return intern({.node = Node::metatype, .inner = instance}); }

TypeRef TypePool::protocol_metatype(TypeRef existential) {
  return intern({.node = Node::metatype, .class_bound = true, .inner = existential});
}

TypeRef TypePool::owned(Ownership ownership, TypeRef referent) {
  return intern({.node = Node::ownership, .ownership = ownership, .inner = referent});
}

TypeRef TypePool::parameter(std::uint32_t depth, std::uint32_t index) {
  return intern({.node = Node::parameter, .depth = depth, .index = index});
}

TypeRef TypePool::member(TypeRef base, Atom name) {
  return intern({.node = Node::member, .name = name, .inner = base});
}

TypeRef TypePool::builtin(Atom name) { return intern({.node = Node::builtin, .name = name}); }

TypeRef TypePool::opaque(Atom spelling, Figures figures) {
  return intern({.node = Node::opaque, .name = spelling, .figures = figures});
}

TypeRef TypePool::integer(std::uint64_t value) { return intern({.node = Node::integer, .index = value}); }

TypeRef TypePool::unresolved(Atom spelling, Atom cause, Atom remedy) {
  return intern({.node = Node::unresolved, .name = spelling, .detail = cause, .remedy = remedy});
}

TypeRef wrapped_by_optional(TypeRef type) {
  const bool is_optional =
      type->node == Node::nominal && type->name == "Swift.Optional" && type->children.size() == 1;
  return is_optional ? type->children.front() : nullptr;
}

std::vector<TypeRef> all_arguments(TypeRef nominal) {
  std::vector<TypeRef> arguments;
  for (TypeRef level = nominal; level != nullptr && level->node == Node::nominal; level = level->inner)
    arguments.insert(arguments.begin(), level->children.begin(), level->children.end());
  return arguments;
}

}  // namespace ivarfit::swift
