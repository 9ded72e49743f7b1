#include "project/targets/membership.h"

#include <llvm/Support/Path.h>

#include "project/source_files.h"

namespace ivarfit::project {
namespace {

std::optional<Builder> narrowed(Builder builder, const std::vector<const Member*>& members) {
  std::erase_if(builder.platforms, [&members](Platform platform) {
    bool included = false;
    bool filtered = false;
    for (const Member* member : members) {
      const bool applies = member->platforms.empty() || member->platforms.contains(platform);
      if (applies && member->excluded) return true;
      included |= applies && !member->only_modifies;
      filtered |= !applies && member->only_modifies;
    }
    return !included || filtered;
  });
  for (const Member* member : members) {
    if (!member->flags.empty()) builder.flags += " " + member->flags;
  }
  return builder.platforms.empty() ? std::nullopt : std::optional(std::move(builder));
}

}  // namespace

std::string Membership::key_of(const std::string& path) {
  // Links are resolved once for each folder, since a project lists thousands of files.
  const bool is_file = llvm::sys::path::has_extension(path);
  const std::string folder = is_file ? llvm::sys::path::parent_path(path).str() : path;
  const auto [real, is_new] = real_folders_.try_emplace(folder);
  if (is_new) real->second = real_path(folder);
  return llvm::StringRef(real->second + path.substr(folder.size())).lower();
}

void Membership::add(const ProjectFile& project) {
  for (const BuildTarget& target : project.targets) {
    for (const Member& member : target.members)
      members_[key_of(member.files.start())].emplace_back(targets_.size(), &member);
    targets_.push_back({&project, &target, target.platforms});
    if (!target.portable) continue;
    for (std::size_t index = 0; index < platform_names.size(); ++index)
      targets_.back().platforms.insert(device_of(static_cast<Platform>(index)));
  }
}

std::vector<Builder> Membership::builders_of(const std::string& file) const {
  const std::string path = llvm::StringRef(file).lower();
  std::map<std::size_t, std::vector<const Member*>> matches;
  for (llvm::StringRef start = path; !start.empty(); start = llvm::sys::path::parent_path(start)) {
    const auto found = members_.find(start.str());
    if (found == members_.end()) continue;
    for (const auto& [target, member] : found->second) {
      if (member->files.covers(llvm::StringRef(path).substr(start.size() + 1)))
        matches[target].push_back(member);
    }
  }
  std::vector<Builder> builders;
  for (const auto& [target, members] : matches) {
    if (std::optional<Builder> builder = narrowed(targets_[target], members))
      builders.push_back(std::move(*builder));
  }
  return builders;
}

}  // namespace ivarfit::project
