#pragma once

#include <llvm/ADT/ScopeExit.h>

#include <cstddef>

#include "support/error.h"

// A project file past one of these is not followed. docs/projects.md states them.
namespace ivarfit::project {

inline constexpr std::size_t largest_xcode_project = std::size_t{64} << 20;
/// Of a Package.swift, a podspec or an .xcconfig.
inline constexpr std::size_t largest_manifest = std::size_t{2} << 20;
/// Of brackets, groups, includes and variables.
inline constexpr unsigned deepest_nesting = 100;
/// What one project file's variables, includes and patterns may come to when written out.
inline constexpr std::size_t largest_expansion = std::size_t{64} << 20;
/// What one target's build settings may come to.
inline constexpr std::size_t largest_settings = std::size_t{1} << 20;

/// Stops a small file from asking for unbounded work.
class Allowance {
 public:
  explicit Allowance(std::size_t bytes = largest_expansion) : limit_(bytes) {}

  void spend(std::size_t bytes) {
    spent_ += bytes;
    if (spent_ > limit_) throw Error("it expands to more than {} MiB", limit_ >> 20);
  }

  /// One level deeper, for as long as the result lives.
  [[nodiscard]] auto descend() {
    if (++depth_ > deepest_nesting) throw Error("it nests more than {} deep", deepest_nesting);
    return llvm::make_scope_exit([this] { --depth_; });
  }

 private:
  std::size_t limit_;
  std::size_t spent_ = 0;
  unsigned depth_ = 0;
};

}  // namespace ivarfit::project
