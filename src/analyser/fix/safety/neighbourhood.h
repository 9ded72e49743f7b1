#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/text/words.h"

namespace ivarfit::fix {

/// Every source file of the project around the inputs, as tokens. A change to a header reaches files that
/// were not named, and code that is inside an #if or that Clang cannot parse without an SDK.
class Neighbourhood {
 public:
  struct File {
    std::string path;
    std::string text;
    std::vector<source::Word> words;

    /// "Point.c:12".
    [[nodiscard]] std::string place_of(const source::Word& word) const;
  };

  explicit Neighbourhood(const std::vector<std::string>& inputs);

  /// The classes that are declared with this superclass, each with its place.
  [[nodiscard]] std::map<std::string_view, std::string> subclasses_of(std::string_view name) const;

  /// The files that can use `name`, which the file at the real path `path` declares.
  [[nodiscard]] std::vector<const File*> files_that_see(std::string_view name, const std::string& path) const;

 private:
  /// Words point into their file's text, which must not move.
  std::deque<File> files_;
  std::multimap<std::string_view, std::pair<const File*, const source::Word*>> subclasses_;
  /// By the lower-case name of the included file.
  std::multimap<std::string, const File*> includers_;
};

/// The place of something that may rely on the order of the fields of the struct `name`, and what it is.
std::optional<std::string> find_positional_use(std::string_view name,
                                               const std::vector<const Neighbourhood::File*>& files);

}  // namespace ivarfit::fix
