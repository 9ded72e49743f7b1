#include "cli/diff_sides.h"

#include <algorithm>
#include <filesystem>

#include "cli/analysis.h"
#include "cli/inputs.h"
#include "driver/checkouts.h"
#include "driver/revisions/read_revision.h"
#include "support/error.h"

namespace ivarfit::cli {
namespace {

bool is_input(const std::string& word) {
  std::error_code ignored;
  return word == "-" || std::filesystem::exists(word, ignored);
}

/// One that is an older or newer version in itself, and no part of the source.
bool is_saved_input(const std::string& word) { return word == "-" || word.ends_with(".json"); }

DiffSides::Side input_side(const std::string& path) { return {title_of({path}), {path}}; }

}  // namespace

DiffSides::DiffSides(std::vector<std::string> words, std::vector<std::string> paths) {
  // Between two inputs, `--` only says that what follows is no option.
  if (words.size() + paths.size() == 2 && std::ranges::all_of(words, is_input)) {
    std::ranges::move(std::exchange(paths, {}), std::back_inserter(words));
  }
  if (words.empty()) throw Error("OLD is required; try `ivarfit diff main`, or `ivarfit diff OLD NEW`");
  if (!is_input(words.front())) {
    take_revisions(words);
    std::ranges::move(words, std::back_inserter(paths));
  } else if (words.size() == 1) {
    throw Error(
        "NEW is required, since {0} is a file or folder here; for a branch of that name, write heads/{0}",
        words.front());
  } else if (words.size() > 2 || (is_input(words.back()) && !paths.empty())) {
    throw Error("unexpected argument '{}'; only revisions can be limited to paths",
                words.size() > 2 ? words[2] : paths.front());
  } else if (words.front() == "-" && words.back() == "-") {
    throw Error("standard input cannot be both OLD and NEW");
  } else {
    before_ = input_side(words.front());
    after_ = is_input(words.back()) ? input_side(words.back()) : revision_side(words.back());
  }
  if (repository_) limit_to(std::move(paths));
}

const driver::Repository& DiffSides::repository_for(const std::string& word) {
  if (repository_) return *repository_;
  if (const auto failure = failure_of([this] { repository_.emplace("."); }))
    throw Error("{}: No such file or directory, and it cannot be a revision: {}", word, *failure);
  return repository_.value();
}

DiffSides::Side DiffSides::revision_side(const std::string& word) {
  return {word, {}, repository_for(word).revision(word)};
}

/// Takes one or two words from the front.
void DiffSides::take_revisions(std::vector<std::string>& words) {
  const std::string first = words.front();
  words.erase(words.begin());
  if (const auto range = repository_for(first).range(first)) {
    before_ = {range->first.name, {}, range->first};
    after_ = {range->second.name, {}, range->second};
    return;
  }
  before_ = revision_side(first);
  if (words.empty() || (is_input(words.front()) && !is_saved_input(words.front()))) return;
  after_ = is_input(words.front()) ? input_side(words.front()) : revision_side(words.front());
  words.erase(words.begin());
}

void DiffSides::limit_to(std::vector<std::string> paths) {
  if (paths.empty()) paths = {"."};
  for (const std::string& path : paths) {
    const auto has_it = [&](const Side& side) {
      return side.revision && repository_->holds(*side.revision, path);
    };
    if (!repository_->surrounds(path))
      throw Error("{} is outside the repository at {}; run diff from inside its own", path,
                  repository_->top().native());
    if (!is_input(path) && !has_it(before_) && !has_it(after_))
      throw Error("{}: No such file or folder, here or in {}", path, before_.title);
  }
  for (Side* side : {&before_, &after_}) {
    if (!side->paths.empty()) continue;
    std::ranges::copy_if(paths, std::back_inserter(side->paths),
                         [side](const std::string& path) { return side->revision || is_input(path); });
  }
}

std::vector<std::string> DiffSides::paths() const {
  std::vector<std::string> all = after_.paths;
  all.insert(all.end(), before_.paths.begin(), before_.paths.end());
  return all;
}

std::pair<Report, Report> DiffSides::read(const InputOptions& flags, Settings settings,
                                          const OutputOptions& output) const {
  const auto read_side = [&](const Side& side, const Side& other) {
    if (!repository_) {
      return read_inputs(
          side.paths, driver::options_for_checkout(side.paths.front(), other.paths.front(), flags, settings),
          output);
    }
    if (side.revision)
      return driver::read_revision(*repository_, *side.revision, side.paths, flags, settings,
                                   host_for(output));
    return driver::read_inputs(side.paths, driver::without_build_products(*repository_, settings.input),
                               host_for(output));
  };
  Report older = read_side(before_, after_);
  // So that the projects do not choose another.
  if (!repository_ || !older.types.empty()) settings.input.build.platform = older.target.platform;
  Report newer = read_side(after_, before_);
  if (!repository_) return {std::move(older), std::move(newer)};
  driver::reconcile(older, before_.title, newer);
  tell_remarks(newer);
  for (const Remark& problem : older.problems) tell(problem.text);
  return {std::move(older), std::move(newer)};
}

}  // namespace ivarfit::cli
