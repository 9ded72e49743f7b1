#include "swift/layout/resolver.h"

#include <llvm/ADT/STLExtras.h>

#include "swift/layout/limits.h"
#include "swift/types/spelling.h"

namespace ivarfit::swift {

const Declaration* Resolver::declaration_of(TypeRef nominal) {
  if (nominal->node != Node::nominal) return nullptr;
  const auto [entry, is_new] = declarations_.try_emplace(nominal);
  if (!is_new) return entry->second;
  const Declaration* found = universe_.find(nominal->name, nominal->identity, nominal->declared_as);
  // A binary gives only the figures of an imported type, and the tables may know its bits too.
  const bool bare =
      found != nullptr && is_imported(found->name) && found->stored && found->properties.empty();
  if (found == nullptr || bare) {
    const Declaration* known = system_.find(nominal->name, nominal->declared_as);
    if (found == nullptr || (known != nullptr && known->underlying != nullptr && known->doubts.empty()))
      found = known;
  }
  return entry->second = found;
}

DeclKind Resolver::kind_of(TypeRef type) {
  const Declaration* declaration = declaration_of(type);
  return declaration != nullptr ? declaration->kind : type->declared_as;
}

Instance Resolver::instance_of(TypeRef nominal) {
  Instance instance{declaration_of(nominal), all_arguments(nominal)};
  if (instance.declaration == nullptr) return instance;
  const std::size_t wanted = instance.declaration->parameters.size();
  if (instance.arguments.size() < wanted) {
    // Those that are given are the innermost.
    const TypeRef missing =
        types_.unresolved(without_module(nominal->name), "its generic arguments are not known",
                          "write the type in full, with its generic arguments");
    instance.arguments.insert(instance.arguments.begin(), wanted - instance.arguments.size(), missing);
  }
  instance.arguments.resize(wanted);
  return instance;
}

Instance Resolver::generic_instance(const Declaration& declaration) {
  Instance instance{&declaration};
  for (const GenericParameter& parameter : declaration.parameters) {
    const bool class_bound =
        parameter.class_bound ||
        llvm::any_of(parameter.constraints, [&](TypeRef constraint) { return is_class_bound(constraint); });
    const auto native =
        llvm::find_if(parameter.constraints, [&](TypeRef base) { return is_native_class(base); });
    instance.arguments.push_back(
        types_.intern({.node = Node::parameter,
                       .class_bound = class_bound,
                       .name = parameter.name,
                       .inner = native != parameter.constraints.end() ? *native : nullptr,
                       .depth = parameter.depth,
                       .index = parameter.index}));
  }
  return instance;
}

TypeRef Resolver::substitute(TypeRef type, const Instance& instance) {
  if (!type->is_dependent || type->height > limits::nesting) return type;
  Substitutions done;
  return substitute(type, instance, done);
}

TypeRef Resolver::substitute(TypeRef type, const Instance& instance, Substitutions& done) {
  if (type == nullptr || !type->is_dependent) return type;
  if (type->node == Node::parameter) {
    // The compiler sees through an Optional as it does through a tuple.
    const bool is_optional = instance.declaration->name == "Swift.Optional";
    for (const auto [parameter, argument] : llvm::zip(instance.declaration->parameters, instance.arguments)) {
      if (parameter.depth == type->depth && parameter.index == type->index)
        return is_optional ? argument : as_argument(argument);
    }
    return type;
  }
  if (const TypeRef known = done.lookup(type)) return known;
  TypeNode copy = *type;
  copy.inner = substitute(copy.inner, instance, done);
  for (TypeRef& child : copy.children) child = substitute(child, instance, done);
  copy.is_stored_metatype = copy.node == Node::metatype;
  return done[type] = types_.intern(std::move(copy));
}

/// Generic code cannot know that a metatype has only one value, so as an argument it takes a word.
TypeRef Resolver::as_argument(TypeRef type) {
  const bool may_hold_one =
      type->node == Node::metatype || type->node == Node::tuple || wrapped_by_optional(type) != nullptr;
  if (!may_hold_one || type->height > limits::nesting) return type;
  if (const TypeRef known = arguments_.lookup(type)) return known;
  TypeNode copy = *type;
  copy.is_stored_metatype = copy.node == Node::metatype;
  for (TypeRef& element : copy.children) element = as_argument(element);
  return arguments_[type] = types_.intern(std::move(copy));
}

TypeRef Resolver::member_of(TypeRef base, Atom name) {
  // A class has its superclasses' member types too.
  for (std::uint32_t level = 0; base->node == Node::nominal && level < limits::nesting; ++level) {
    const Instance instance = instance_of(base);
    if (instance.declaration == nullptr) break;
    for (const auto& [member, type] : instance.declaration->member_types) {
      if (member == name) return substitute(type, instance);
    }
    const TypeRef nested = types_.nominal({.name = fmt::format("{}.{}", base->name, name), .parent = base});
    if (declaration_of(nested) != nullptr) return nested;
    for (const auto [parameter, argument] : llvm::zip(instance.declaration->parameters, instance.arguments)) {
      if (parameter.name == name) return argument;
    }
    if (instance.declaration->superclass == nullptr) break;
    base = substitute(instance.declaration->superclass, instance);
  }
  return nullptr;
}

TypeRef Resolver::canonical(TypeRef type) {
  std::uint32_t steps_left = limits::nesting;
  return canonical(type, steps_left);
}

TypeRef Resolver::canonical(TypeRef type, std::uint32_t& steps_left) {
  while (steps_left > 0) {
    --steps_left;
    if (type->node == Node::member) {
      const TypeRef member = member_of(canonical(type->inner, steps_left), type->name);
      if (member == nullptr) return type;
      type = as_argument(member);
    } else if (const Declaration* alias = declaration_of(type);
               alias != nullptr && alias->kind == DeclKind::alias && alias->underlying != nullptr) {
      type = substitute(alias->underlying, instance_of(type));
    } else {
      return type;
    }
  }
  return types_.unresolved(spelling_of(type), "it is defined in terms of itself");
}

std::vector<TypeRef> Resolver::ancestors_of(TypeRef protocol) {
  std::vector<TypeRef> found{protocol};
  for (std::size_t next = 0; next < found.size() && found.size() < limits::nesting; ++next) {
    const Declaration* declaration = declaration_of(found[next]);
    for (const TypeRef parent : declaration != nullptr ? declaration->inherited : found[next]->children) {
      if (const TypeRef ancestor = canonical(parent); !llvm::is_contained(found, ancestor))
        found.push_back(ancestor);
    }
  }
  found.erase(found.begin());
  return found;
}

bool Resolver::is_class_bound(TypeRef constraint) {
  const auto says_so = [&](TypeRef type) {
    const Declaration* declaration = declaration_of(type);
    return type->class_bound || is_reference(kind_of(type)) || is_imported(type->name) ||
           (declaration != nullptr && (declaration->class_bound || declaration->is_objc));
  };
  constraint = canonical(constraint);
  return says_so(constraint) || llvm::any_of(ancestors_of(constraint), says_so);
}

bool Resolver::is_native_class(TypeRef type) {
  if (type->node == Node::parameter) return type->inner != nullptr;
  for (std::uint32_t level = 0; level < limits::nesting; ++level) {
    type = canonical(type);
    if (!is_reference(kind_of(type)) || is_imported(type->name)) return false;
    const Declaration* declaration = declaration_of(type);
    if (declaration == nullptr || declaration->superclass == nullptr) return true;
    type = declaration->superclass;
  }
  return false;
}

}  // namespace ivarfit::swift
