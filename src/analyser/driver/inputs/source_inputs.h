#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/host.h"
#include "driver/inputs/swift_files.h"
#include "model/model.h"
#include "project/input_options.h"
#include "project/targets/build_map.h"
#include "support/exclusions.h"

namespace ivarfit::driver {

/// By its name: an .app, a .framework or the like.
bool is_bundle(std::string_view folder);

struct SourceInputs {
  /// From -x.
  std::optional<Language> language;
  /// The other members hold the C family.
  SwiftFiles swift;
  /// Named by the user.
  std::vector<std::string> files;
  std::vector<std::string> folders;
  /// What `folders` hold.
  std::vector<std::string> found_files;
  std::optional<std::string> snippet;

  /// Throws if the file is empty, or is no text that Clang reads.
  void add_file(const std::string& path);
  /// The same, for text from standard input or a pipe.
  void add_snippet(std::string text);
  /// Returns whether it holds any source. Bundles are not entered.
  bool add_folder(const std::string& path, const Exclusions& exclusions);
  /// Of the files found so far that are not headers.
  [[nodiscard]] std::size_t code_file_count() const;
};

/// Parses each file alone, in worker processes. Chains are left unresolved.
Report read_sources(const SourceInputs& inputs, const InputOptions& options, const project::BuildMap& builds,
                    Target target, const Host& host);

}  // namespace ivarfit::driver
