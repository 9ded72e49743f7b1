#pragma once

#include <llvm/Support/GlobPattern.h>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "model/model.h"

// What a project accepts.
namespace ivarfit {

/// A type's name, or a glob. A C++ name with brackets is no valid glob, and still matches itself.
class NamePattern {
 public:
  explicit NamePattern(Atom text);

  [[nodiscard]] Atom text() const { return text_; }
  [[nodiscard]] bool names(const Type& type) const {
    return type.name == text_ || type.as_class.runtime_name == text_ ||
           (!type.swift.name.empty() && type.swift.name == text_);
  }
  [[nodiscard]] bool matches_name(std::string_view name) const;
  [[nodiscard]] bool matches(const Type& type) const {
    return matches_name(type.name) || matches_name(type.as_class.runtime_name) ||
           matches_name(type.swift.name);
  }

 private:
  Atom text_;
  std::optional<llvm::GlobPattern> glob_;
};

struct Budget {
  NamePattern pattern;
  std::uint64_t bytes = 0;
};

/// How much one type may grow.
struct Tolerance {
  std::uint64_t bytes = 0;
  double percent = 0;

  [[nodiscard]] bool allows(std::uint64_t before, std::uint64_t after) const;
};

struct Policy {
  std::vector<NamePattern> ignored;
  std::vector<Budget> budgets;
  Tolerance tolerance;

  [[nodiscard]] bool ignores(const Type& type) const;
  /// The first that has the type's very name, or else the first that matches; or null.
  [[nodiscard]] const Budget* budget_for(const Type& type) const;
};

}  // namespace ivarfit
