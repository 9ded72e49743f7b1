#include <llvm/ADT/STLExtras.h>

#include <algorithm>

#include "swift/demangle/demangler.h"
#include "swift/types/spelling.h"

namespace ivarfit::swift {

TypeRef Demangler::generic_parameter() {
  if (cursor_.accept("z") || cursor_.accept("s")) return types_.parameter(0, 0);
  if (!cursor_.accept("d")) return types_.parameter(0, cursor_.index() + 1);
  const std::uint32_t depth = cursor_.index() + 1;
  return types_.parameter(depth, cursor_.index());
}

/// A list for each level of nesting, from the innermost out.
std::vector<std::vector<TypeRef>> Demangler::pop_generic_arguments() {
  while (pop_if(Role::retroactive_conformance)) continue;
  std::vector<std::vector<TypeRef>> levels;
  do {
    std::vector<TypeRef>& arguments = levels.emplace_back();
    while (top_is(Role::type)) arguments.push_back(pop_type());
    std::ranges::reverse(arguments);
  } while (levels.size() < deepest_mangled_type && pop_if(Role::first_element));
  pop(Role::empty_list);
  return levels;
}

TypeRef Demangler::bind_levels(TypeRef nominal, std::span<const std::vector<TypeRef>> levels) {
  Nominal bound{.name = nominal->name, .kind = nominal->declared_as, .identity = nominal->identity};
  const std::string_view outer = nominal->name.substr(0, nominal->name.rfind('.'));
  if (levels.size() > 1 && outer.find('.') != std::string_view::npos) {
    spend(outer.size());
    bound.arguments = levels.front();
    bound.parent = bind_levels(types_.nominal({.name = outer}), levels.subspan(1));
  } else {
    // A generic function around a type is a level with no name.
    for (const std::vector<TypeRef>& level : llvm::reverse(levels))
      llvm::append_range(bound.arguments, level);
  }
  return types_.nominal(std::move(bound));
}

void Demangler::bound_generic() {
  const std::vector<std::vector<TypeRef>> levels = pop_generic_arguments();
  Item generic = pop(Role::type);
  if (generic.type->node != Node::nominal) cursor_.refuse();
  generic.type = bind_levels(generic.type, levels);
  remember(generic);
}

/// The names of associated types, each of which may be followed by its protocol.
std::vector<Atom> Demangler::pop_member_path(bool is_list) {
  std::vector<Atom> path;
  const auto pop_member = [&] {
    pop_if(Role::type);
    path.push_back(pop(Role::name).text);
  };
  is_list ? pop_list(pop_member) : pop_member();
  std::ranges::reverse(path);
  return path;
}

void Demangler::remember_member(TypeRef base, std::span<const Atom> path) {
  for (const Atom name : path) base = types_.member(base, name);
  remember({.type = base});
}

void Demangler::dependent_type() {
  const auto opaque_result = [&] { return types_.unresolved("some", "it is an opaque result type"); };
  switch (const char code = cursor_.next()) {
    case 'a':
    case 'x':
    case 'X': {
      const std::vector<Atom> path =
          code == 'a' ? std::vector{pop(Role::name).text} : pop_member_path(code == 'X');
      return remember_member(pop_type(), path);
    }
    case 'y':
    case 'Y': return remember_member(generic_parameter(), pop_member_path(code == 'Y'));
    case 'z':
    case 'Z': return remember_member(types_.parameter(0, 0), pop_member_path(code == 'Z'));
    case 'O': return push(pop(Role::context));
    case 'o':
      cursor_.index();
      pop_generic_arguments();
      pop(Role::context);
      return remember({.type = opaque_result()});
    case 'R':
    case 'U': cursor_.index(); [[fallthrough]];
    case 'r':
    case 'u': return push(opaque_result());
    case 'e': cursor_.index(); return push(pop_type());
    case 'p':
      pop_type();
      return push(
          types_.unresolved("repeat " + spelling_of(pop_type()), "it has a value for each type of a pack"));
    case 'P': return tuple();
    default: cursor_.refuse();
  }
}

/// The letter after `R` says both what is constrained and how. One with no letter is `T: P`.
void Demangler::requirement() {
  const char code = cursor_.peek();
  const auto is_one_of = [code](std::string_view codes) {
    return codes.find(code) != std::string_view::npos;
  };
  if (is_one_of("vVhpPQiIjJbcCBstTSlmML")) cursor_.next();
  if (is_one_of("iIjJ")) cursor_.index();

  if (is_one_of("QIBSL")) {
    pop_type();
  } else if (const TypeRef parameter = generic_parameter(); is_one_of("pjctmPJCTM")) {
    remember_member(parameter, pop_member_path(is_one_of("PJCTM")));
    pop_type();
  }

  if (is_one_of("VhbcCBstTS")) {
    pop_type();
  } else if (is_one_of("lmML")) {
    skip_layout_constraint();
  } else if (!is_one_of("viIjJ")) {
    pop_protocol();
  }
  push({.role = Role::requirement});
}

void Demangler::skip_layout_constraint() {
  const char kind = cursor_.next();
  if (kind == 'E' || kind == 'M') cursor_.index();
  if (kind == 'E' || kind == 'M' || kind == 'e' || kind == 'm' || kind == 'S') cursor_.index();
}

void Demangler::signature(bool has_counts) {
  while (has_counts && !cursor_.accept("l")) {
    if (!cursor_.accept("z")) cursor_.index();
  }
  while (pop_if(Role::requirement)) continue;
  push({.role = Role::signature});
}

void Demangler::conformance() {
  const auto pop_conformances = [&] { pop_list([&] { pop(Role::conformance); }); };
  switch (const char code = cursor_.next()) {
    case 'P':
    case 'p': pop_protocol(); return push({.role = Role::conformance_source});
    case 'C':
      pop_conformances();
      if (!pop_if(Role::conformance_source)) {
        pop(Role::name);
        pop_protocol();
      }
      pop_type();
      break;
    case 'D':
    case 'I':
    case 'A':
      cursor_.index();
      pop_protocol();
      if (code != 'I') pop_type();
      if (code != 'D') pop(Role::conformance);
      break;
    case 'O':
      pop_type();
      pop(Role::conformance);
      break;
    case 'X': pop_conformances(); break;
    default: cursor_.refuse();
  }
  push({.role = Role::conformance});
}

}  // namespace ivarfit::swift
