#include "driver/cache/file_cache.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <filesystem>
#include <random>
#include <tuple>
#include <vector>

#include "driver/workers/wire.h"
#include "project/source_files.h"
#include "support/error.h"

namespace ivarfit::driver {
namespace {

using source::Question;

/// Enough for both sides of a diff, and for a branch that the user comes back to.
constexpr std::size_t readings_kept = 4;

struct KeptReading {
  /// Each is its kind as a letter, its subject, a line break and what it is near; a NUL parts them.
  std::string questions;
  std::uint64_t answers = 0;
  std::string result;
};

std::uint64_t digest_of(std::string_view bytes) { return llvm::xxh3_64bits(llvm::StringRef(bytes)); }

char letter_of(Question question) { return static_cast<char>('a' + static_cast<int>(question)); }

/// The top of the repository that holds the working folder, or else that folder. Empty for the disk's root.
std::string checkout_folder() {
  std::error_code error;
  const std::filesystem::path working = std::filesystem::current_path(error);
  for (std::filesystem::path folder = working; folder.has_relative_path(); folder = folder.parent_path()) {
    if (std::filesystem::exists(folder / ".git", error)) return folder;
  }
  return working.has_relative_path() ? working : "";
}

/// A version number would not tell two builds of one version apart.
auto identity_of_program(const std::string& program) {
  llvm::sys::fs::file_status status;
  std::ignore = llvm::sys::fs::status(program, status);
  return std::tuple(real_path(program), status.getSize(),
                    status.getLastModificationTime().time_since_epoch().count());
}

}  // namespace

FileCache::FileCache(const ReaderSetup& setup, const std::string& program, source::Reader& reader,
                     const source::NameSet& implemented)
    : reader_(reader),
      implemented_(implemented),
      store_(setup.cache.folder, setup.cache.limit_bytes),
      to_portable_{checkout_folder(), "/<checkout>"},
      to_local_{to_portable_.to, to_portable_.from} {
  // An edit shows in the answer about its file.
  SourceOptions options = setup.options;
  options.edited_files.clear();
  common_key_ = std::to_string(digest_of(to_wire(
      std::tuple(identity_of_program(program), real_path("."), setup.target, options), to_portable_)));
  reader_.project().set_witness(this);
}

source::FileResult FileCache::result_of(const Job& job, llvm::function_ref<source::FileResult()> read) {
  const std::string key = common_key_ + to_wire(std::tuple(describe_file(job.path), job.was_included));
  const std::optional<std::string> entry = store_.get(key);
  auto readings = entry ? from_wire<std::vector<KeptReading>>(*entry) : std::vector<KeptReading>();
  for (const KeptReading& reading : readings) {
    if (digest_of_answers(reading.questions, job) == reading.answers)
      return from_wire<source::FileResult>(reading.result, to_local_);
  }

  watching_.emplace_back();
  const auto stop_watching = llvm::make_scope_exit([this] { watching_.clear(); });
  source::FileResult result = read();
  KeptReading reading{.questions = take_questions(), .result = to_wire(result, to_portable_)};
  reading.answers = digest_of_answers(reading.questions, job);
  readings.insert(readings.begin(), std::move(reading));
  readings.resize(std::min(readings.size(), readings_kept));
  if (!saw_change_) store_.put(key, to_wire(readings));
  return result;
}

void FileCache::asked(Question question, std::string_view subject, std::string_view near) {
  if (watching_.empty()) return;
  llvm::SmallString<256> text;
  text.push_back(letter_of(question));
  text.append({subject, "\n", near});
  watching_.back().insert(text);
}

std::string FileCache::take_questions() {
  std::vector<std::string> questions;
  for (const llvm::StringRef question : watching_.back().keys())
    questions.push_back(question.front() + to_portable_(question.drop_front()));
  watching_.pop_back();
  std::ranges::sort(questions);
  return llvm::join(questions, llvm::StringRef("\0", 1));
}

std::string FileCache::end_shared() {
  const std::string questions = take_questions();
  std::string name = fmt::format("shared {:x}", digest_of(questions));
  store_.put(name, questions);
  known_answers_.erase(letter_of(Question::shared) + name + "\n");
  return name;
}

void FileCache::loaded(const std::string& path, std::string_view text) {
  // A file that spells out the checkout's path means something else in another checkout.
  const std::uint64_t digest =
      digest_of(text) ^ (to_portable_.may_change(text) ? digest_of(to_portable_.from) : 0);
  saw_change_ |= text_digests_.try_emplace(path, digest).first->second != digest;
}

std::uint64_t FileCache::digest_of_answers(std::string_view questions, const Job& job) {
  std::vector<std::uint64_t> digests;
  for (const llvm::StringRef question : llvm::split(questions, '\0')) {
    if (question.empty()) continue;
    if (question.front() != letter_of(Question::file) && question.front() != letter_of(Question::shared)) {
      digests.push_back(digest_of(answer(question, job)));
      continue;
    }
    auto known = known_answers_.find(question);
    if (known == known_answers_.end())
      known = known_answers_.try_emplace(question, digest_of(answer(question, job))).first;
    digests.push_back(known->second);
  }
  return digest_of({reinterpret_cast<const char*>(digests.data()), digests.size() * sizeof(std::uint64_t)});
}

std::string FileCache::answer(std::string_view question, const Job& job) {
  const auto [first, second] = llvm::StringRef(question).drop_front().split('\n');
  const std::string subject = to_local_(first);
  const std::string near = to_local_(second);
  source::Project& project = reader_.project();
  switch (static_cast<Question>(question.front() - 'a')) {
    case Question::file: return describe_file(subject);
    case Question::find_header: return to_wire(project.find_header(subject, near), to_portable_);
    case Question::has_namesakes: return to_wire(project.has_namesakes(subject));
    case Question::module_headers: return to_wire(project.module_headers(subject, near), to_portable_);
    case Question::prefix_header: return to_wire(project.prefix_header(subject), to_portable_);
    case Question::build:
      return to_wire(reader_.build_of(near, parse_language(subject), job.of_project), to_portable_);
    case Question::implemented: return to_wire(implemented_.contains(subject));
    case Question::shared: break;
  }
  const std::optional<std::string> questions = store_.get(subject);
  // Without them nothing can be checked, so the answer is one that was never given before.
  return to_wire(questions ? digest_of_answers(*questions, job) : std::uint64_t{std::random_device()()});
}

std::string FileCache::describe_file(const std::string& path) {
  const llvm::sys::fs::file_type type = llvm::sys::fs::get_file_type(path);
  const bool is_file = type == llvm::sys::fs::file_type::regular_file;
  // The reader remembers what it found, which is not so any more.
  saw_change_ |= !is_file ? text_digests_.contains(path) : reader_.project().has_missed(path);
  if (!is_file) return to_wire(type == llvm::sys::fs::file_type::directory_file);
  std::optional<std::string> failure;
  if (!text_digests_.contains(path))
    failure = failure_of([&] { std::ignore = reader_.project().load(path); });
  const std::string& real = reader_.project().real_path_of(path);
  return to_wire(std::tuple(path, real, text_digests_.lookup(path), failure, reader_.role_of(real)),
                 to_portable_);
}

}  // namespace ivarfit::driver
