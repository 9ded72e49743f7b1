#pragma once

#include <llvm/Support/GlobPattern.h>

#include <array>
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

/// What makes `diff` exit 1.
enum class FailOn : std::uint8_t { growth, budget, never };

inline constexpr std::array<std::string_view, 3> fail_on_names{"growth", "budget", "never"};
FailOn parse_fail_on(std::string_view name);

/// The first that has the type's very name, or else the first that matches; or null.
const Budget* find_budget(const std::vector<Budget>& budgets, const Type& type);

struct Policy {
  std::vector<NamePattern> ignored;
  std::vector<Budget> budgets;
  /// For all live instances of a type together.
  std::vector<Budget> live_budgets;
  Tolerance tolerance;
  FailOn fail_on = FailOn::growth;

  [[nodiscard]] bool ignores(const Type& type) const;
};

}  // namespace ivarfit
