#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "swift/demangle/abbreviations.h"
#include "swift/demangle/demangle.h"
#include "swift/demangle/name_cursor.h"

// A mangled name is a program for a stack machine. Identifiers and types are pushed, and each operator pops
// its operands and pushes what it makes of them:
//
//   4Shop 3Box V  y Si G  Sg     push "Shop", push "Box", make a struct; open a list, push Int, apply the
//                                list as generic arguments; wrap in an Optional: Shop.Box<Int>?
//
// Identifiers and most types are also remembered, in order, so that `AA`, `AB`... can push them again. To
// keep that count right, the machine has to run parts that no layout needs, such as the signature of the
// function around a local type. Those leave a bare marker on the stack.
//
// The operators are in demangler.cpp (names), type_operators.cpp, generic_operators.cpp and
// entity_operators.cpp (functions and properties as contexts).
namespace ivarfit::swift {

class Demangler {
 public:
  Demangler(std::string_view mangled, TypePool& types, NameSurroundings& surroundings)
      : cursor_(mangled), types_(types), surroundings_(surroundings) {}

  /// Runs the whole name, and takes what it leaves as a type or as a protocol.
  TypeRef type();
  TypeRef protocol();

 private:
  enum class Role : std::uint8_t {
    /// An identifier, which may turn out to be a module's.
    name,
    type,
    /// An extension, a function or a property. `text` is what the names of types within it start with.
    context,
    empty_list,
    first_element,
    variadic,
    effect,
    attribute,
    file_discriminator,
    requirement,
    signature,
    conformance,
    conformance_source,
    retroactive_conformance,
    existential_shape,
  };

  struct Item {
    Role role = Role::type;
    TypeRef type = nullptr;
    /// For a type, its modifiers as a parameter.
    Atom text;
    /// It, or something around it, is private or local.
    bool is_private = false;
    /// For a tuple, its elements as a function's parameters, since `type` drops modifiers and lone brackets.
    TypeRef as_parameters = nullptr;
  };

  void run();
  void step();
  void symbolic_reference(char kind);
  void substitutions();
  void standard_type();
  void discriminated_name();
  void extension();
  Item nominal(DeclKind kind);
  Item pop_context();
  TypeRef pop_protocol();

  bool accept_word(std::span<const abbreviations::Word> words,
                   llvm::function_ref<void(std::string_view)> use);
  bool modifier_or_attribute();
  void special_type();
  void function_annotation();
  void builtin();
  void tuple();
  void function(Convention convention);
  void existential(bool class_bound, TypeRef superclass = nullptr);
  void metatype_of_value();

  TypeRef generic_parameter();
  std::vector<std::vector<TypeRef>> pop_generic_arguments();
  TypeRef bind_levels(TypeRef nominal, std::span<const std::vector<TypeRef>> levels);
  void bound_generic();
  void dependent_type();
  std::vector<Atom> pop_member_path(bool is_list);
  void remember_member(TypeRef base, std::span<const Atom> path);
  void requirement();
  void skip_layout_constraint();
  void signature(bool has_counts);
  void conformance();

  void function_entity();
  void special_entity();
  void storage_entity(bool is_subscript);
  void pop_labels(TypeRef function);
  void push_entity();

  void spend(std::size_t bytes);
  void push(const Item& item);
  void push(TypeRef type) { push({.type = type}); }
  void remember(const Item& item);
  [[nodiscard]] bool top_is(Role role) const { return !stack_.empty() && stack_.back().role == role; }
  Item pop(Role role);
  TypeRef pop_type() { return pop(Role::type).type; }
  bool pop_if(Role role);
  /// A list is `y` when empty, and otherwise has `_` after its first element. The last is popped first.
  void pop_list(llvm::function_ref<void()> pop_element);

  NameCursor cursor_;
  TypePool& types_;
  NameSurroundings& surroundings_;
  llvm::SmallVector<Item, 8> stack_;
  llvm::SmallVector<Item, 8> remembered_;
  std::size_t work_ = 0;
};

}  // namespace ivarfit::swift
