#pragma once

#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/DenseMap.h>

#include "model/model.h"
#include "project/source_files.h"
#include "source/frontend/unit.h"

namespace ivarfit::source {

/// Clang's source locations as the model's. What a macro produced is where the macro was used.
class Locator {
 public:
  Locator(const clang::SourceManager& sources, Project& project) : sources_(sources), project_(project) {}

  /// The real path, or one of the virtual ones; empty for what the compiler made up.
  Atom file_of(clang::SourceLocation location) { return paths_of(location).real; }

  Location locate(clang::SourceLocation location) {
    const Atom file = paths_of(location).shown;
    if (file.empty()) return {};
    return {file, sources_.getExpansionLineNumber(location), sources_.getExpansionColumnNumber(location)};
  }

  /// The prelude, the guesses and Clang's own headers.
  bool is_virtual(clang::SourceLocation location) {
    const Atom file = file_of(location);
    return file.empty() || (file.starts_with(virtual_folder) && file != header_wrapper_path);
  }

  [[nodiscard]] const clang::SourceManager& sources() const { return sources_; }

 private:
  struct Paths {
    Atom real;
    Atom shown;
  };

  const Paths& paths_of(clang::SourceLocation location) {
    static constexpr Paths none;
    if (location.isInvalid()) return none;
    const clang::FileID id = sources_.getFileID(sources_.getExpansionLoc(location));
    const auto [entry, is_new] = paths_.try_emplace(id);
    if (const clang::OptionalFileEntryRef file = is_new ? sources_.getFileEntryRefForID(id) : std::nullopt) {
      const std::string& real = project_.real_path_of(file->getName().str());
      entry->second = {real, display_path(real)};
    }
    return entry->second;
  }

  const clang::SourceManager& sources_;
  Project& project_;
  llvm::DenseMap<clang::FileID, Paths> paths_;
};

}  // namespace ivarfit::source
