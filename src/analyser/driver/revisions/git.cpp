#include "driver/revisions/git.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/Program.h>

#include <fstream>
#include <utility>

#include "support/error.h"
#include "support/files.h"

namespace ivarfit::driver {
namespace {

/// One of a command's streams. With files, neither side can block on the other.
class StreamFile {
 public:
  explicit StreamFile(std::string_view contents = {}) {
    if (const std::error_code error = llvm::sys::fs::createTemporaryFile("ivarfit", "git", path_))
      throw Error("cannot make a temporary file: {}", error.message());
    remover_.setFile(path_);
    if (!(std::ofstream(path().str()) << contents << std::flush))
      throw Error("cannot write {}", path().str());
  }

  [[nodiscard]] llvm::StringRef path() const { return path_; }
  [[nodiscard]] std::string contents() const { return read_start(path().str(), SIZE_MAX); }

 private:
  llvm::SmallString<128> path_;
  llvm::FileRemover remover_;
};

}  // namespace

Git::Git(std::filesystem::path folder) : folder_(std::move(folder)) {
  const llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName("git");
  if (!program) throw Error("git is not installed, or is not in PATH");
  program_ = *program;
}

Git::Outcome Git::attempt(const Call& call) const {
  // In a hook, git's variables name one repository and its index, which must not stand for a submodule's.
  std::vector<std::string> words{"env", "-u", "GIT_DIR", "-u", "GIT_WORK_TREE", "-u", "GIT_INDEX_FILE"};
  if (!call.index.empty()) words.push_back("GIT_INDEX_FILE=" + call.index);
  // Each of these settings could write to the repository, or run a program of the user's.
  words.insert(words.end(),
               {program_, "-C", folder_, "--no-optional-locks", "-c", "core.splitIndex=false", "-c",
                "core.sparseCheckout=false", "-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"});
  words.insert(words.end(), call.words.begin(), call.words.end());
  const StreamFile input(call.input);
  const StreamFile output;
  const StreamFile errors;
  const int status =
      llvm::sys::ExecuteAndWait("/usr/bin/env", std::vector<llvm::StringRef>(words.begin(), words.end()),
                                std::nullopt, {input.path(), output.path(), errors.path()});
  const std::string complaints = errors.contents();
  llvm::StringRef complaint = llvm::StringRef(complaints).split('\n').first;
  complaint.consume_front("fatal: ");
  return {status == 0, output.contents(), complaint.str()};
}

std::string Git::run(const Call& call) const {
  Outcome outcome = attempt(call);
  if (!outcome.succeeded) throw Error("git {} failed: {}", call.words.front(), outcome.complaint);
  return std::move(outcome.output);
}

std::optional<std::string> Git::ask(std::vector<std::string> words) const {
  const Outcome outcome = attempt({std::move(words)});
  if (!outcome.succeeded) return std::nullopt;
  return llvm::StringRef(outcome.output).rtrim('\n').str();
}

std::optional<std::string> Git::commit_of(const std::string& name) const {
  if (name.starts_with('-') || name.starts_with('^')) return std::nullopt;
  // In two steps, since in ":/text" a suffix would be part of the text.
  const std::optional<std::string> object = ask({"rev-parse", "--verify", "--quiet", name});
  return object ? ask({"rev-parse", "--verify", "--quiet", *object + "^{commit}"}) : std::nullopt;
}

std::vector<std::string_view> split_at_nuls(std::string_view output) {
  llvm::SmallVector<llvm::StringRef> parts;
  llvm::StringRef(output).split(parts, '\0', -1, false);
  return {parts.begin(), parts.end()};
}

}  // namespace ivarfit::driver
