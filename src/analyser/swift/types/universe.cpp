#include "swift/types/universe.h"

namespace ivarfit::swift {

Declaration& Universe::add(Declaration declaration) {
  const std::scoped_lock lock(mutex_);
  Declaration& added = declarations_.emplace_back(std::move(declaration));
  if (!added.identity.empty()) index_[{added.name.data(), added.identity.data()}].push_back(&added);
  if (added.identity.empty() || !added.is_private) index_[{added.name.data(), nullptr}].push_back(&added);
  return added;
}

const Declaration* Universe::find(Atom name, Atom identity, DeclKind kind) const {
  const auto namesakes = index_.find({name.data(), identity.data()});
  if (namesakes == index_.end()) return identity.empty() ? nullptr : find(name, {}, kind);
  for (const Declaration* declaration : namesakes->second) {
    if (kind == DeclKind::unknown ||
        (kind == DeclKind::protocol) == (declaration->kind == DeclKind::protocol))
      return declaration;
  }
  return nullptr;
}

TypeRef Universe::type_of(const Declaration& declaration, std::vector<TypeRef> arguments) {
  if (arguments.empty()) {
    for (const GenericParameter& parameter : declaration.parameters)
      arguments.push_back(types_.parameter(parameter.depth, parameter.index));
  }
  return types_.nominal({.name = declaration.name,
                         .kind = declaration.kind,
                         .arguments = std::move(arguments),
                         .identity = declaration.identity});
}

}  // namespace ivarfit::swift
