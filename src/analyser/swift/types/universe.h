#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/TinyPtrVector.h>

#include <deque>
#include <mutex>
#include <utility>
#include <vector>

#include "swift/types/declaration.h"

namespace ivarfit::swift {

/// Every Swift declaration of a run, from all inputs, and the types that they mention.
class Universe {
 public:
  TypePool& types() { return types_; }

  /// Any thread may add, but the order decides between namesakes. The result stays valid, and all but its
  /// name and identity may still be changed.
  Declaration& add(Declaration declaration);

  [[nodiscard]] const std::deque<Declaration>& declarations() const { return declarations_; }
  Declaration& declaration(std::size_t index) { return declarations_[index]; }
  /// Null if no input declares it. Imported classes and protocols may share a name, so `kind` chooses.
  [[nodiscard]] const Declaration* find(Atom name, Atom identity = {},
                                        DeclKind kind = DeclKind::unknown) const;

  /// The type that `declaration` declares. With no arguments, a generic one gets its own parameters.
  TypeRef type_of(const Declaration& declaration, std::vector<TypeRef> arguments = {});

 private:
  using Key = std::pair<const char*, const char*>;

  TypePool types_;
  std::mutex mutex_;
  std::deque<Declaration> declarations_;
  /// By the addresses of the atoms for name and identity.
  llvm::DenseMap<Key, llvm::TinyPtrVector<const Declaration*>> index_;
};

}  // namespace ivarfit::swift
