#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ivarfit::driver {

/// The git command, for one working tree.
class Git {
 public:
  struct Call {
    std::vector<std::string> words;
    std::string input;
    /// An index to use in place of the user's.
    std::string index;
  };

  struct Outcome {
    bool succeeded = false;
    std::string output;
    /// The first line of what it complained of.
    std::string complaint;
  };

  /// Throws if git is not installed.
  explicit Git(std::filesystem::path folder);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  [[nodiscard]] Outcome attempt(const Call& call) const;
  /// Its output. Throws git's complaint.
  std::string run(const Call& call) const;
  /// The one line that it prints, or nothing if it fails.
  [[nodiscard]] std::optional<std::string> ask(std::vector<std::string> words) const;

  /// The hash of the commit that `name` stands for, if the repository has it.
  [[nodiscard]] std::optional<std::string> commit_of(const std::string& name) const;

 private:
  std::string program_;
  std::filesystem::path folder_;
};

/// The parts of what a command prints with -z.
std::vector<std::string_view> split_at_nuls(std::string_view output);

}  // namespace ivarfit::driver
