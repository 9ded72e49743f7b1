#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "driver/revisions/git.h"

namespace ivarfit::driver {

struct Revision {
  /// As the user wrote it.
  std::string name;
  std::string commit;
};

/// The git repository around a folder, and the names of its revisions.
class Repository {
 public:
  /// Throws, with git's reason, if `folder` is in none.
  explicit Repository(const std::filesystem::path& folder);

  /// It runs at the top of the working tree.
  [[nodiscard]] const Git& git() const { return git_; }
  [[nodiscard]] const std::filesystem::path& top() const { return git_.folder(); }
  /// The real path of the folder that it was opened from.
  [[nodiscard]] const std::filesystem::path& working_folder() const { return working_folder_; }

  /// Throws, with what to do, if there is no such revision.
  [[nodiscard]] Revision revision(const std::string& name) const;

  /// The two ends of A..B, or for A...B the commit that they share and B. Nothing for any other form.
  [[nodiscard]] std::optional<std::pair<Revision, Revision>> range(const std::string& name) const;

  /// These take a path from the working folder.
  [[nodiscard]] bool surrounds(const std::string& path) const;
  [[nodiscard]] bool holds(const Revision& revision, const std::string& path) const;

  /// What lies in the working tree and git ignores, from the top. A folder stands for all that it holds.
  [[nodiscard]] const std::vector<std::filesystem::path>& ignored() const { return ignored_; }

 private:
  [[nodiscard]] bool is_shallow() const;
  [[nodiscard]] std::string advice_on(const std::string& name) const;

  std::filesystem::path working_folder_;
  Git git_;
  std::vector<std::filesystem::path> ignored_;
};

std::vector<std::filesystem::path> ignored_in(const Git& git);

}  // namespace ivarfit::driver
