#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "project/targets/limits.h"
#include "project/targets/node.h"

namespace ivarfit::project {

/// The objects of a project.pbxproj, which refer to each other by id, and where its files lie.
class ObjectGraph {
 public:
  /// `bundle` is the path of the .xcodeproj. Throws if the text is no project.
  ObjectGraph(std::string_view text, std::string_view bundle);
  ObjectGraph(const ObjectGraph&) = delete;
  ObjectGraph& operator=(const ObjectGraph&) = delete;

  [[nodiscard]] const Node& project() const { return object(document_["rootObject"]); }
  [[nodiscard]] const std::string& folder() const { return folder_; }

  /// An empty value if there is none.
  [[nodiscard]] const Node& object(const Node& id) const;
  /// Of a file or a group. Empty for one that lies in the SDK or among the build's products.
  [[nodiscard]] const std::string& path_of(const Node& id) const;
  /// The ids of the groups that stand for a whole folder.
  [[nodiscard]] const std::vector<const Node*>& synchronized_folders() const { return synchronized_; }

 private:
  void place(const Node& id, const std::string& parent);

  Node document_;
  std::string folder_;
  std::unordered_map<std::string_view, const Node*> objects_;
  std::unordered_map<std::string_view, std::string> paths_;
  std::vector<const Node*> synchronized_;
  Allowance allowance_;
};

}  // namespace ivarfit::project
