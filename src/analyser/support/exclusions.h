#pragma once

#include <llvm/Support/GlobPattern.h>

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace ivarfit {

/// The files and folders that a walk leaves out. A glob is matched with the end of a path: `*Tests` with its
/// last name, and `ios/Legacy` with its last two.
class Exclusions {
 public:
  Exclusions() = default;
  /// Throws if one is no glob. The globs must outlive this.
  explicit Exclusions(std::span<const std::string> globs);

  [[nodiscard]] bool empty() const { return patterns_.empty(); }
  [[nodiscard]] bool cover(const std::filesystem::path& path) const;

 private:
  /// Of each glob, one pattern a name, from the last to the first.
  std::vector<std::vector<llvm::GlobPattern>> patterns_;
};

}  // namespace ivarfit
