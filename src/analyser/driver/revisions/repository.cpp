#include "driver/revisions/repository.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "project/source_files.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/wording.h"

namespace ivarfit::driver {
namespace {

constexpr std::string_view deepen_advice =
    "this clone is shallow: run `git fetch --unshallow`, or in GitHub Actions give checkout `fetch-depth: 0`";

std::filesystem::path top_above(const std::filesystem::path& folder) {
  const Git::Outcome outcome = Git(folder).attempt({{"rev-parse", "--show-toplevel"}});
  if (!outcome.succeeded) throw Error("git says: {}", outcome.complaint);
  return real_path(llvm::StringRef(outcome.output).rtrim('\n').str());
}

}  // namespace

std::vector<std::filesystem::path> ignored_in(const Git& git) {
  const std::string names = git.run({{"status", "--porcelain", "-z", "--no-renames", "--ignored=matching",
                                      "--untracked-files=normal", "--ignore-submodules"}});
  std::vector<std::filesystem::path> paths;
  for (llvm::StringRef line : split_at_nuls(names)) {
    if (line.consume_front("!! ")) paths.emplace_back(line.rtrim('/').str());
  }
  return paths;
}

Repository::Repository(const std::filesystem::path& folder)
    : working_folder_(real_path(folder)), git_(top_above(folder)), ignored_(ignored_in(git_)) {}

Revision Repository::revision(const std::string& name) const {
  if (std::optional<std::string> commit = git_.commit_of(name)) return {name, std::move(*commit)};
  throw Error("{}: No such file, folder or git revision{}", name, advice_on(name));
}

std::optional<std::pair<Revision, Revision>> Repository::range(const std::string& name) const {
  auto [first, second] = llvm::StringRef(name).split("..");
  // No branch's name has two dots, but a mistyped path may.
  if (first.size() == name.size() || first.ends_with('/') || second.starts_with('/')) return std::nullopt;
  const bool from_fork = second.consume_front(".");
  Revision from = revision(first.empty() ? "HEAD" : first.str());
  const Revision to = revision(second.empty() ? "HEAD" : second.str());
  if (from_fork) {
    const std::optional<std::string> fork = git_.ask({"merge-base", from.commit, to.commit});
    if (!fork) {
      throw Error("{} and {} share no commit{}", from.name, to.name,
                  is_shallow() ? fmt::format("; {}", deepen_advice) : "");
    }
    from = {fmt::format("{} at {:.7}", from.name, *fork), *fork};
  }
  return std::pair(from, to);
}

bool Repository::surrounds(const std::string& path) const {
  return lies_in(real_path((working_folder_ / path).lexically_normal()), top());
}

bool Repository::holds(const Revision& revision, const std::string& path) const {
  const std::string name = (working_folder_ / path).lexically_normal().lexically_relative(top());
  return git_.ask({"rev-parse", "--verify", "--quiet", revision.commit + ":" + name}).has_value();
}

bool Repository::is_shallow() const { return git_.ask({"rev-parse", "--is-shallow-repository"}) == "true"; }

std::string Repository::advice_on(const std::string& name) const {
  if (!git_.commit_of("HEAD")) return "; the repository has no commit yet";
  const std::string references = git_.run({{"for-each-ref", "--format=%(refname:short)"}});
  std::vector<std::string> known{"HEAD"};
  for (const llvm::StringRef reference : llvm::split(llvm::StringRef(references).rtrim(), '\n'))
    known.push_back(reference.str());
  const std::string stem = name.substr(0, name.find_first_of("~^"));
  const std::string suffix = name.substr(stem.size());
  if (!suffix.empty() && git_.commit_of(stem))
    return fmt::format("; {}", is_shallow() ? deepen_advice : "the history does not reach that far");
  const auto remote =
      llvm::find_if(known, [&](const std::string& other) { return other.ends_with("/" + stem); });
  if (remote != known.end()) return fmt::format("; did you mean {}{}?", *remote, suffix);
  const std::string usual_twin = stem == "main" ? "master" : "main";
  if ((stem == "main" || stem == "master") && llvm::is_contained(known, usual_twin))
    return fmt::format("; did you mean {}{}?", usual_twin, suffix);
  if (const std::optional<std::string> meant = likely_meant(stem, known))
    return fmt::format("; did you mean {}{}?", *meant, suffix);
  llvm::StringRef branch = stem;
  branch.consume_front("origin/");
  if (!is_shallow()) return "; if it is a revision that others made, run `git fetch` first";
  return fmt::format(
      "; this clone is shallow: run `git fetch --depth 1 origin {}` and compare with FETCH_HEAD, or in "
      "GitHub "
      "Actions give checkout `fetch-depth: 0`",
      branch.str());
}

}  // namespace ivarfit::driver
