#include "driver/revisions/snapshot.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>

#include "driver/workers/channel.h"
#include "driver/workers/requests.h"
#include "driver/workers/wire.h"
#include "model/codes.h"
#include "project/source_files.h"
#include "support/error.h"

namespace ivarfit::driver {
namespace {

namespace fs = std::filesystem;

/// Most of a repository's bytes are of kinds that no reader opens.
bool is_resource(const fs::path& path) {
  static constexpr std::string_view extensions[] = {
      ".png",  ".jpg", ".jpeg", ".gif",     ".heic",        ".webp",     ".tiff", ".icns",
      ".pdf",  ".svg", ".psd",  ".sketch",  ".mp3",         ".m4a",      ".wav",  ".caf",
      ".aiff", ".mp4", ".mov",  ".ttf",     ".otf",         ".xib",      ".nib",  ".storyboard",
      ".md",   ".css", ".html", ".js",      ".mjs",         ".ts",       ".tsx",  ".map",
      ".kt",   ".jar", ".java", ".strings", ".stringsdict", ".xcstrings"};
  return llvm::is_contained(extensions, llvm::StringRef(path.extension().native()).lower()) ||
         path.native().find(".xcassets/") != std::string::npos;
}

/// Text is copied and links are made anew, since a reader follows a link, and must not be led back into the
/// working tree.
void borrow(const fs::path& original, const fs::path& place) {
  constexpr std::uintmax_t largest_copy = 4 << 20;
  std::error_code error;
  const fs::file_status status = fs::symlink_status(original, error);
  const bool is_folder = fs::is_directory(status);
  if (!is_folder && (is_resource(original) || fs::exists(fs::symlink_status(place, error)))) return;
  if (fs::is_symlink(status)) {
    fs::copy_symlink(original, place, error);
  } else if (is_folder && fs::is_symlink(place, error)) {
    return;
  } else if (original.filename().native().starts_with('.') || is_build_product(original) ||
             (!is_folder &&
              (!fs::is_regular_file(status) || fs::file_size(original, error) > largest_copy))) {
    fs::create_symlink(original, place, error);
  } else if (is_folder) {
    fs::create_directory(place, error);
    for (fs::directory_iterator entry(original, error), end; entry != end; entry.increment(error))
      borrow(entry->path(), place / entry->path().filename());
  } else if (!fs::copy_file(original, place, error) && error != std::errc::permission_denied) {
    throw Error("cannot copy {} to {}: {}", original.native(), place.native(), error.message());
  }
}

void borrow_ignored(const fs::path& top, const std::vector<fs::path>& ignored, const fs::path& place) {
  for (const fs::path& path : ignored) {
    // Its folder may be newer than the revision, or be a link there that leads elsewhere.
    const fs::path folder = (place / path).parent_path();
    std::error_code error;
    if (fs::canonical(folder, error) == folder) borrow(top / path, place / path);
  }
}

}  // namespace

bool is_build_product(const fs::path& path) {
  return llvm::is_contained({"build", "Build", "DerivedData", "Products"}, path.filename()) ||
         llvm::is_contained({".app", ".build", ".dSYM", ".o", ".xcarchive", ".xctest"}, path.extension());
}

Snapshot::TemporaryFolder::TemporaryFolder(const std::string& program)
    : sweeper({program, std::string(worker_argument)}, Process::Group::own) {
  llvm::SmallString<128> made;
  if (const std::error_code error = llvm::sys::fs::createUniqueDirectory("ivarfit", made))
    throw Error("cannot make a temporary folder: {}", error.message());
  path = real_path(made.str().str());
  send_message(sweeper.socket(), to_wire(Request(SweepAfterwards{path})));
}

Snapshot::TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path, ignored);
}

Snapshot::Snapshot(const Repository& repository, const Revision& revision, const std::string& program)
    : folder_(program), top_(folder_.path / "tree" / repository.top().filename()) {
  std::error_code error;
  fs::create_directory(spare_folder(), error);
  fill(repository.git(), revision, top_);
  borrow_ignored(repository.top(), repository.ignored(), top_);
}

void Snapshot::fill(const Git& git, const Revision& revision, const fs::path& place) {
  // Readers take this for the edge of a project.
  std::error_code error;
  fs::create_directories(place / ".git", error);
  if (error) throw Error("cannot make {}: {}", place.native(), error.message());

  const std::string index = folder_.path / "index";
  git.run({{"read-tree", revision.commit}, "", index});
  const std::string entries = git.run({{"ls-files", "--stage", "-z"}, "", index});
  std::string wanted;
  std::vector<std::pair<std::string, std::string>> submodules;
  for (const llvm::StringRef entry : split_at_nuls(entries)) {
    auto [facts, path] = entry.split('\t');
    if (facts.consume_front("160000 ")) {
      submodules.emplace_back(path, facts.split(' ').first);
    } else if (facts.starts_with("120000 ") || !is_resource(path.str())) {
      wanted.append(path).push_back('\0');
    }
  }
  git.run(
      {{"checkout-index", "--force", "--prefix=" + place.native() + "/", "-z", "--stdin"}, wanted, index});
  fs::remove(index, error);
  for (const auto& [path, commit] : submodules)
    fill_submodule(git.folder() / path, {revision.name, commit}, place / path);
}

void Snapshot::fill_submodule(const fs::path& checkout, const Revision& revision, const fs::path& place) {
  const std::string name = place.lexically_relative(top_);
  std::error_code error;
  if (!fs::exists(checkout / ".git", error)) {
    notes_.push_back(
        {codes::missing_submodule,
         fmt::format("passed over the submodule {}, which is not checked out; run `git submodule "
                     "update --init --recursive`",
                     name)});
    return;
  }
  const Git git(checkout);
  if (!git.commit_of(revision.commit)) {
    throw Error("{} has the submodule {} at a commit that is not here; run `git -C {} fetch origin {}`",
                revision.name, name, checkout.native(), revision.commit);
  }
  fill(git, revision, place);
  borrow_ignored(checkout, ignored_in(git), place);
}

}  // namespace ivarfit::driver
