#include "project/xcode/object_graph.h"

#include <llvm/Support/Path.h>

#include "project/targets/path_pattern.h"
#include "project/xcode/plist.h"

namespace ivarfit::project {

ObjectGraph::ObjectGraph(std::string_view text, std::string_view bundle) : document_(read_plist(text)) {
  for (const Node& each : document_["objects"].items) objects_.emplace(each.key, &each);
  if (project()["isa"].text != "PBXProject") throw Error("it describes no project");
  folder_ = path_from(llvm::sys::path::parent_path(bundle), project()["projectDirPath"].text);
  place(project()["mainGroup"], folder_);
}

const Node& ObjectGraph::object(const Node& id) const {
  static const Node none;
  const auto found = objects_.find(id.text);
  return found == objects_.end() ? none : *found->second;
}

const std::string& ObjectGraph::path_of(const Node& id) const {
  static const std::string none;
  const auto found = paths_.find(id.text);
  return found == paths_.end() ? none : found->second;
}

void ObjectGraph::place(const Node& id, const std::string& parent) {
  const auto level = allowance_.descend();
  const Node& item = object(id);
  const auto [entry, is_new] = paths_.try_emplace(id.text);
  if (!is_new) return;
  const std::string& tree = item["sourceTree"].text;
  const bool from_project = tree == "SOURCE_ROOT" || tree == "SRCROOT" || tree == "<absolute>";
  std::string& path = entry->second;
  if (from_project || (tree == "<group>" && !parent.empty()))
    path = path_from(from_project ? folder_ : parent, item["path"].text);
  allowance_.spend(path.size());
  if (item["isa"].text == "PBXFileSystemSynchronizedRootGroup") synchronized_.push_back(&id);
  for (const Node& child : item["children"].items) place(child, path);
}

}  // namespace ivarfit::project
