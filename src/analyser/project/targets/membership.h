#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "project/targets/project_file.h"

namespace ivarfit::project {

/// One target that builds a file.
struct Builder {
  const ProjectFile* project = nullptr;
  const BuildTarget* target = nullptr;
  /// The devices for which it does. Never empty.
  std::set<Platform> platforms;
  std::string flags;
};

/// Finds the targets of a file in a time that does not grow with the projects.
class Membership {
 public:
  /// The project must outlive this.
  void add(const ProjectFile& project);

  /// In the order in which they were added. `file` is a real path.
  [[nodiscard]] std::vector<Builder> builders_of(const std::string& file) const;

 private:
  std::string key_of(const std::string& path);

  std::vector<Builder> targets_;
  /// By where the member's pattern starts: an index into `targets_`, and the member.
  std::unordered_map<std::string, std::vector<std::pair<std::size_t, const Member*>>> members_;
  std::map<std::string, std::string> real_folders_;
};

}  // namespace ivarfit::project
