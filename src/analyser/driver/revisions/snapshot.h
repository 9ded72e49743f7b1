#pragma once

#include <filesystem>
#include <vector>

#include "driver/revisions/repository.h"
#include "driver/workers/process.h"
#include "model/diagnostic.h"

namespace ivarfit::driver {

/// A revision's files in a temporary folder, which goes when this does, or when this process is killed.
///
/// What git ignores, such as Pods or a generated header, belongs to no revision, and yet the source needs it.
/// A snapshot has it as it is in the working tree, so that it is the same on both sides of a comparison.
class Snapshot {
 public:
  /// `program` is the Host's.
  Snapshot(const Repository& repository, const Revision& revision, const std::string& program);

  /// What stands for the repository's top.
  [[nodiscard]] const std::filesystem::path& top() const { return top_; }
  /// A folder outside it, for the caller's own files.
  [[nodiscard]] std::filesystem::path spare_folder() const { return folder_.path / "spare"; }
  /// Of submodules that could not be filled in.
  [[nodiscard]] const std::vector<Remark>& notes() const { return notes_; }

 private:
  struct TemporaryFolder {
    explicit TemporaryFolder(const std::string& program);
    ~TemporaryFolder();

    Process sweeper;
    std::filesystem::path path;
  };

  void fill(const Git& git, const Revision& revision, const std::filesystem::path& place);
  void fill_submodule(const std::filesystem::path& checkout, const Revision& revision,
                      const std::filesystem::path& place);

  TemporaryFolder folder_;
  std::filesystem::path top_;
  std::vector<Remark> notes_;
};

/// By its name: a folder such as DerivedData. What was built from one revision must not speak for another.
bool is_build_product(const std::filesystem::path& path);

}  // namespace ivarfit::driver
