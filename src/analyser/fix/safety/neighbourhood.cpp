#include "fix/safety/neighbourhood.h"

#include <fmt/core.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <set>

#include "project/source_files.h"
#include "source/project.h"
#include "source/text/outline.h"

namespace ivarfit::fix {

std::string Neighbourhood::File::place_of(const source::Word& word) const {
  const std::ptrdiff_t offset = word.text.data() - text.data();
  return fmt::format("{}:{}", display_path(path), 1 + std::count(text.begin(), text.begin() + offset, '\n'));
}

Neighbourhood::Neighbourhood(const std::vector<std::string>& inputs) {
  source::Project project;
  std::set<std::string> paths;
  for (const std::string& input : inputs) {
    project.add_input(input);
    if (is_source(input)) paths.insert(real_path(input));
  }
  project.walk([&paths](std::string path) { paths.insert(std::move(path)); });

  for (const std::string& path : paths) {
    const auto contents = llvm::MemoryBuffer::getFile(path);
    if (!contents || (*contents)->getBufferSize() > largest_source_file) continue;
    File& file = files_.emplace_back(File{path, (*contents)->getBuffer().str()});
    file.words = source::split_words(file.text);
    for (const source::Include& include : source::outline_of(file.text).includes)
      includers_.emplace(llvm::sys::path::filename(include.name).lower(), &file);
    const std::vector<source::Word>& words = file.words;
    for (std::size_t index = 0; index + 4 < words.size(); ++index) {
      if (words[index] != "@" || words[index + 1] != "interface") continue;
      // Type parameters may stand between the name and the colon.
      std::size_t colon = index + 3;
      if (words[colon] == "<") {
        while (colon + 2 < words.size() && words[colon++] != ">") continue;
      }
      if (words[colon] == ":")
        subclasses_.emplace(words[colon + 1].text, std::pair(&file, &words[index + 2]));
    }
  }
}

std::map<std::string_view, std::string> Neighbourhood::subclasses_of(std::string_view name) const {
  std::map<std::string_view, std::string> places;
  for (auto [entry, last] = subclasses_.equal_range(name); entry != last; ++entry) {
    const auto [file, word] = entry->second;
    places.emplace(word->text, file->place_of(*word));
  }
  return places;
}

std::vector<const Neighbourhood::File*> Neighbourhood::files_that_see(std::string_view name,
                                                                      const std::string& path) const {
  std::vector<const File*> found;
  std::set<const File*> seen;
  const auto add_includers = [&](const std::string& included) {
    for (auto [entry, last] = includers_.equal_range(llvm::sys::path::filename(included).lower());
         entry != last; ++entry) {
      if (seen.insert(entry->second).second) found.push_back(entry->second);
    }
  };
  if (const auto own = std::ranges::find(files_, path, &File::path); own != files_.end())
    found.push_back(*seen.insert(&*own).first);
  add_includers(path);
  // The list grows as it is walked.
  for (std::size_t next = 0; next != found.size();) add_includers(found[next++]->path);
  // A prefix header or a module can show a header to a file that never includes it.
  for (const File& file : files_) {
    if (is_header(path) && !seen.contains(&file) &&
        std::ranges::count(file.words, name, &source::Word::text) != 0)
      found.push_back(&file);
  }
  return found;
}

}  // namespace ivarfit::fix
