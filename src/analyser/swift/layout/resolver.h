#pragma once

#include <llvm/ADT/DenseMap.h>

#include <vector>

#include "swift/system/system_types.h"
#include "swift/types/universe.h"

namespace ivarfit::swift {

/// A nominal type: its declaration, and what each generic parameter stands for.
struct Instance {
  /// Null if neither an input nor the tables declare it.
  const Declaration* declaration = nullptr;
  /// One for each of the declaration's parameters.
  std::vector<TypeRef> arguments;
};

/// Follows names to declarations, and puts generic arguments in. It knows nothing of sizes.
class Resolver {
 public:
  Resolver(Universe& universe, Target target)
      : universe_(universe), types_(universe.types()), system_(universe.types(), target) {}

  SystemTypes& system() { return system_; }
  TypePool& types() { return types_; }

  /// The inputs win over the tables.
  const Declaration* declaration_of(TypeRef nominal);
  /// As the declaration says, or else as the spelling does.
  DeclKind kind_of(TypeRef type);
  Instance instance_of(TypeRef nominal);
  /// The declaration's view of itself. Its arguments are parameters that know their names, and whether they
  /// are references, so that they mean the same wherever they are put.
  Instance generic_instance(const Declaration& declaration);

  /// `type`, which the instance's declaration mentions, with the instance's arguments in it.
  TypeRef substitute(TypeRef type, const Instance& instance);
  /// What an alias or an associated type stands for, as far as that is known. Any other type is itself.
  TypeRef canonical(TypeRef type);

  /// Whether only classes satisfy a constraint, which is a class, a protocol or a composition.
  bool is_class_bound(TypeRef constraint);
  /// Whether it is a class with no Objective-C ancestor, so that Swift counts its references itself.
  bool is_native_class(TypeRef type);
  /// The protocols that a protocol inherits, directly or not.
  std::vector<TypeRef> ancestors_of(TypeRef protocol);

 private:
  using Substitutions = llvm::DenseMap<TypeRef, TypeRef>;

  TypeRef substitute(TypeRef type, const Instance& instance, Substitutions& done);
  TypeRef as_argument(TypeRef type);
  TypeRef member_of(TypeRef base, Atom name);
  TypeRef canonical(TypeRef type, std::uint32_t& steps_left);

  Universe& universe_;
  TypePool& types_;
  SystemTypes system_;
  llvm::DenseMap<TypeRef, const Declaration*> declarations_;
  Substitutions arguments_;
};

}  // namespace ivarfit::swift
