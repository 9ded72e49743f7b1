#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "project/targets/limits.h"

// Paths in project files. They are compared in lower case, as on a Mac's disk.
namespace ivarfit::project {

/// `path` as seen from `folder`, with no dots and no slash at the end.
std::string path_from(std::string_view folder, std::string_view path);

/// A file, or a folder with all that is below it, or a glob for either.
class PathPattern {
 public:
  PathPattern() = default;
  explicit PathPattern(std::string_view path) : start_(path) {}

  /// One for each choice of `{a,b}` in a glob as CocoaPods takes it. None if the glob is not known.
  static std::vector<PathPattern> from_glob(std::string_view folder, std::string_view glob,
                                            Allowance& allowance);

  /// The part before any wildcard, in its own letter case.
  [[nodiscard]] const std::string& start() const { return start_; }

  /// Whether it takes in the file at `rest` below `start()`, which is in lower case and may be empty.
  [[nodiscard]] bool covers(std::string_view rest) const;

 private:
  std::string start_;
  /// A wildcard for each name below the start.
  std::vector<std::string> names_;
};

}  // namespace ivarfit::project
