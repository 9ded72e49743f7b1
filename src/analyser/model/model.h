#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "model/codes.h"
#include "model/target.h"
#include "model/type.h"

// What readers produce and reports consume. Readers record what the compiler decided;
// resolve_chains() adds what the runtime does at load.
namespace ivarfit {

/// A class that the preprocessor left out.
struct InactiveClass {
  Atom name;
  Location location;
  std::string condition;
};

struct Report {
  Target target;
  sizing::Allocator allocator = sizing::Allocator::nano;
  /// By the user, an OS version or a heap report. Otherwise `allocator` is only the default.
  bool allocator_was_chosen = false;
  std::vector<Type> types;
  /// Superclasses' unaligned sizes, as the user gave them.
  std::map<std::string, std::uint64_t, std::less<>> bases;
  std::vector<InactiveClass> inactive;
  /// About the whole run, such as the slice that was read.
  std::vector<Remark> notes;
  /// What could not be read. The rest is still reported, and the exit status is 2.
  std::vector<Remark> problems;
  /// From the target with most files.
  std::vector<UsedTarget> builds;

  [[nodiscard]] sizing::SizeRule size_rule() const { return target.size_rule(allocator); }
  /// Null unless its superclass is one of `types`.
  [[nodiscard]] const Type* superclass_of(const Type& type) const {
    return type.resolved.superclass ? &types[*type.resolved.superclass] : nullptr;
  }
  /// Takes everything but the target and the allocator from `other`.
  void absorb(Report&& other);
};

}  // namespace ivarfit
