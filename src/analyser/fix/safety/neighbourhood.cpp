#include "fix/safety/neighbourhood.h"

#include <fmt/core.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "project/source_files.h"
#include "source/project.h"
#include "source/text/outline.h"
#include "support/error.h"
#include "support/files.h"

namespace ivarfit::fix {
namespace {

/// C and its family, the fragments that they include, and languages that can import or mirror a C struct.
bool is_code(std::string_view path) {
  const std::string extension = llvm::sys::path::extension(path).lower();
  return is_source(path) ||
         source::is_one_of(extension, {".swift", ".metal", ".inc", ".inl", ".def",  ".ipp", ".tcc", ".tpp",
                                       ".s",     ".asm",   ".cu",  ".cl",  ".glsl", ".y",   ".l",   ".rs",
                                       ".go",    ".zig",   ".pyx", ".py",  ".cs",   ".kt",  ".dart"});
}

}  // namespace

std::string Neighbourhood::File::place_of(const source::Word& word) const {
  const std::ptrdiff_t offset = word.text.data() - text.data();
  return fmt::format("{}:{}", display_path(path), 1 + std::count(text.begin(), text.begin() + offset, '\n'));
}

Neighbourhood::Neighbourhood(const std::vector<std::string>& inputs) {
  source::Project project;
  std::set<std::string> paths;
  for (const std::string& input : inputs) {
    project.add_input(input);
    if (is_code(input)) paths.insert(real_path(input));
  }
  project.walk([&paths](std::string path) { paths.insert(std::move(path)); }, is_code);
  roots_ = project.roots();
  for (const std::string& path : paths) add_file(path);
}

void Neighbourhood::add_file(const std::string& path) {
  File& file = files_.emplace_back(File{path});
  // What is no text, or is too large, is no code that a compiler reads.
  std::ignore = failure_of([&] { file.text = read_text(path, largest_source_file, "a source file"); });
  file.words = source::split_words(file.text);
  for (const source::Include& include : source::outline_of(file.text).includes)
    includers_[llvm::sys::path::filename(include.name).lower()].push_back(&file);

  const std::vector<source::Word>& words = file.words;
  for (const source::Word& word : words) {
    if (!word.is_name) continue;
    std::vector<Mention>& mentions = mentions_[word.text];
    if (mentions.empty() || mentions.back().file != &file) mentions.push_back({&file, &word});
  }
  for (std::size_t index = 0; index + 4 < words.size(); ++index) {
    if (words[index] != "@" || words[index + 1] != "interface") continue;
    // Type parameters may stand between the name and the colon.
    std::size_t colon = index + 3;
    if (words[colon] == "<") {
      while (colon + 2 < words.size() && words[colon++] != ">") continue;
    }
    if (words[colon] == ":") subclasses_[words[colon + 1].text].push_back({&file, &words[index + 2]});
  }
}

std::span<const Neighbourhood::Mention> Neighbourhood::mentions_of(std::string_view name) const {
  const auto entry = mentions_.find(name);
  return entry == mentions_.end() ? std::span<const Mention>() : entry->second;
}

bool Neighbourhood::mentions(const File& file, std::string_view name) const {
  return std::ranges::count(mentions_of(name), &file, &Mention::file) != 0;
}

std::vector<Neighbourhood::Mention> Neighbourhood::subclasses_of(std::string_view name) const {
  return subclasses_.lookup(name);
}

const std::set<std::string>& Neighbourhood::files_that_see(const std::string& path) {
  const auto [entry, is_new] = seers_.try_emplace(path, std::set{path});
  std::set<std::string>& found = entry->second;
  for (std::vector<std::string> waiting(is_new ? 1 : 0, path); !waiting.empty();) {
    const std::string included = llvm::sys::path::filename(waiting.back()).lower();
    waiting.pop_back();
    for (const File* file : includers_.lookup(included)) {
      if (found.insert(file->path).second) waiting.push_back(file->path);
    }
    // A prefix header is shown to files that never include it.
    if (!included.ends_with(".pch")) continue;
    for (const File& file : files_) {
      if (language_of(file.path)) found.insert(file.path);
    }
  }
  return found;
}

}  // namespace ivarfit::fix
