#pragma once

#include <llvm/ADT/StringMap.h>

#include <deque>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "source/text/words.h"

namespace ivarfit::fix {

/// Every file of code in the project around the inputs, as tokens. A change to a header reaches files that
/// were not named, and files in other languages.
class Neighbourhood {
 public:
  struct File {
    std::string path;
    std::string text;
    std::vector<source::Word> words;

    /// "Point.c:12".
    [[nodiscard]] std::string place_of(const source::Word& word) const;
  };

  /// The first place in one file where a name stands.
  struct Mention {
    const File* file;
    const source::Word* word;

    [[nodiscard]] std::string place() const { return file->place_of(*word); }
  };

  explicit Neighbourhood(const std::vector<std::string>& inputs);

  [[nodiscard]] const std::set<std::string>& roots() const { return roots_; }
  [[nodiscard]] std::span<const Mention> mentions_of(std::string_view name) const;
  [[nodiscard]] bool mentions(const File& file, std::string_view name) const;
  /// The names of the classes that are declared with this superclass.
  [[nodiscard]] std::vector<Mention> subclasses_of(std::string_view name) const;

  /// The real paths of the file at `path` and of those that may include it, in whichever branch of an #if.
  const std::set<std::string>& files_that_see(const std::string& path);

 private:
  void add_file(const std::string& path);

  std::set<std::string> roots_;
  /// Words point into their file's text, which must not move.
  std::deque<File> files_;
  llvm::StringMap<std::vector<Mention>> mentions_;
  llvm::StringMap<std::vector<Mention>> subclasses_;
  /// By the lower-case name of the included file.
  llvm::StringMap<std::vector<const File*>> includers_;
  std::map<std::string, std::set<std::string>> seers_;
};

}  // namespace ivarfit::fix
