#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

// The entries of a compile_commands.json, as written.
namespace ivarfit {

struct CompileCommand {
  std::string folder;
  /// With the compiler first.
  std::vector<std::string> words;
};

/// A folder of the machine that ran the build, and where it is here.
struct MovedFolder {
  std::string from;
  std::string to;

  /// For a path, or a flag that ends in one.
  [[nodiscard]] std::string applied_to(std::string word) const;
};

struct CompileDatabase {
  /// By the real path of the file. One that is built for several targets has several.
  std::multimap<std::string, CompileCommand> commands;
  /// Empty unless the build was made in another place. The keys of `commands` have it applied.
  MovedFolder moved;
};

/// If no entry is for one of `files`, entries are matched to them by the ends of their paths.
CompileDatabase load_compile_database(const std::string& path, const std::set<std::string>& files);

}  // namespace ivarfit
