#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "model/model.h"
#include "project/builds.h"
#include "source/frontend/prefix_index.h"
#include "source/frontend/unit.h"
#include "source/project.h"
#include "source/sdk/prelude.h"
#include "source/sdk/swift_header.h"

namespace ivarfit::source {

struct Parse;

struct FileResult {
  /// Chains are left unresolved.
  Report report;
  /// The real paths of the files that went into it.
  std::set<std::string> files;
  /// The first error, for a file that turns out to declare nothing.
  /// "File.m:12: message", and the message alone if it is about a snippet.
  std::string first_error;
  std::string first_snippet_error;
};

/// Reads source files, each alone. What one file holds never changes another's result.
class Reader {
 public:
  /// `inputs` are the files and folders that the user named; `files` are all the sources among and in
  /// them, by real path. A record is reported if one of those, or a named file's own header, defines it.
  Reader(Target target, SourceOptions options, const std::vector<std::string>& inputs,
         std::set<std::string> files);

  /// `of_project` is what a project file says of its build. A compilation database overrules that.
  FileResult read_file(const std::string& path, const BuildSettings& of_project = {});

  /// Its classes are reported, as assumed, unless they are among `implemented`.
  FileResult read_header(const std::string& path, bool was_included, const NameSet& implemented,
                         const BuildSettings& of_project = {});

  FileResult read_snippet(std::string text);

  using Inspector = std::function<void(const Parse&)>;
  /// Parses a file or a header with every function body, and shows `inspector` the last and best attempt.
  void inspect(const std::string& path, const BuildSettings& of_project, const Inspector& inspector);

  /// These let a Witness ask its questions again.
  Project& project() { return project_; }
  BuildSettings build_of(const std::string& path, Language language, const BuildSettings& of_project);
  /// Whether it is among the inputs, and whether the user named it.
  [[nodiscard]] std::pair<bool, bool> role_of(const std::string& path) const {
    return {files_.contains(path), named_files_.contains(path)};
  }

 private:
  Unit unit_for(const std::string& path, const SourceText& source, const BuildSettings& of_project);
  FileResult read(Unit unit, const SourceText& source, const NameSet& assumed_classes);
  /// `headers` are all that it may include.
  FileResult parse_until_settled(Unit unit, const SourceText& source, const std::set<std::string>& headers,
                                 const Inspector& inspector = {});
  /// Null unless its prefix header is a large one.
  const PrefixIndex* prefix_index_for(const Unit& unit);
  const Prelude& prelude_for(const Unit& unit);
  NameSet names_for_prelude(const Unit& unit, const Outline& outline, const std::set<std::string>& headers);

  Target target_;
  std::set<std::string> named_files_;
  std::set<std::string> files_;
  Project project_;
  Builds builds_;
  SwiftHeader swift_header_;
  std::map<std::pair<Language, Platform>, Prelude> preludes_;
  /// For each prelude and header, the names in it that concern the prelude or the Swift header.
  std::map<std::pair<const Prelude*, std::string>, std::vector<std::string_view>> prelude_names_;
  struct KeptIndex {
    std::optional<PrefixIndex> index;
    /// For the witness.
    std::string questions;
  };
  using Paths = std::vector<std::string>;
  /// By the forced includes, and all that decides which headers those reach.
  std::map<std::tuple<Paths, Paths, Paths, const Prelude*>, KeptIndex> prefix_indexes_;
};

}  // namespace ivarfit::source
