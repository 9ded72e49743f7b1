#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"
#include "source/frontend/compile_commands.h"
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

  FileResult read_file(const std::string& path);

  /// Its classes are reported, as assumed, unless they are among `implemented`.
  FileResult read_header(const std::string& path, bool was_included, const NameSet& implemented);

  FileResult read_snippet(std::string text);

  using Inspector = std::function<void(const Parse&)>;
  /// Parses a file or a header with every function body, and shows `inspector` the last and best attempt.
  void inspect(const std::string& path, const Inspector& inspector);

 private:
  Unit unit_for(const std::string& path, const SourceText& source);
  FileResult read(const std::string& path, const SourceText& source, const NameSet& assumed_classes,
                  const Inspector& inspector = {});
  const Prelude& prelude_for(Language language);
  NameSet names_for_prelude(const Unit& unit, const Outline& outline, const std::set<std::string>& headers);

  Target target_;
  SourceOptions options_;
  std::set<std::string> named_files_;
  std::set<std::string> files_;
  Project project_;
  SwiftHeader swift_header_;
  std::optional<CompileCommands> commands_;
  std::map<Language, Prelude> preludes_;
  /// For each language and header, the names in it that concern the prelude or the Swift header.
  std::map<std::pair<Language, std::string>, std::vector<std::string_view>> prelude_names_;
};

}  // namespace ivarfit::source
