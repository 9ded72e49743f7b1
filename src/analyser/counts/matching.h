#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include "counts/counts.h"
#include "model/model.h"

namespace ivarfit::counts {

/// Finds the type that a row counts. A name alone is not enough: the system has many a `Storage` of its own.
class RowMatcher {
 public:
  RowMatcher(const Counts& counts, const Report& report);

  /// Null if it is none of the report's.
  [[nodiscard]] const Type* find(const CountRow& row) const;
  /// The Swift or imported type that a generic argument spells, such as "Shop.Line". Null likewise.
  [[nodiscard]] const Type* find_argument(llvm::StringRef name) const;

 private:
  using Candidates = llvm::SmallVector<const Type*, 1>;

  [[nodiscard]] const Type* choose(const CountRow& row, const Candidates& candidates,
                                   bool name_is_unique) const;
  [[nodiscard]] bool may_be_in_binary(const CountRow& row, const Type& type, bool name_is_unique) const;

  const Report& report_;
  llvm::StringMap<Candidates> by_full_name_;
  llvm::StringMap<Candidates> by_name_in_module_;
  /// The process, and the images, modules and targets of the report's types.
  llvm::StringSet<> own_binaries_;
};

}  // namespace ivarfit::counts
