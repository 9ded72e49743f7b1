#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "model/diagnostic.h"
#include "model/owner.h"
#include "project/targets/file_build.h"

namespace ivarfit::project {

/// Gathers which settings a run used and what they left open, for the report to say.
class Usage {
 public:
  void add_file(const std::string& path, const ProjectFile& project, const BuildTarget& target,
                const FileBuild& build);
  void add_failure(const std::string& project, std::string_view reason);

  /// From the target with most files.
  [[nodiscard]] std::vector<UsedTarget> targets() const;
  /// `machine` is the report's target, and `was_inferred` says that the projects chose its platform.
  [[nodiscard]] std::vector<Remark> notes(Target machine, bool was_inferred) const;

 private:
  /// By project, name and platform.
  std::map<std::tuple<std::string, std::string, Platform>, UsedTarget> targets_;
  std::set<std::string> missing_files_;
  std::set<std::string> computing_projects_;
  std::map<std::string, Remark> failures_;
};

}  // namespace ivarfit::project
