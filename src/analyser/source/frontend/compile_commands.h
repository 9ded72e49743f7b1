#pragma once

#include <memory>
#include <string>

#include "source/frontend/unit.h"

namespace clang::tooling {
class CompilationDatabase;
}

namespace ivarfit::source {

/// A build's compile_commands.json.
class CompileCommands {
 public:
  /// `path` is the file or its folder.
  explicit CompileCommands(const std::string& path);

  /// Gives `unit` the flags of its file that can affect layout. The target stays the user's.
  void apply_to(Unit& unit) const;

 private:
  std::shared_ptr<const clang::tooling::CompilationDatabase> database_;
};

}  // namespace ivarfit::source
