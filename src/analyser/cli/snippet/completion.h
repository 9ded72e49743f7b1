#pragma once

#include <string>
#include <vector>

#include "cli/snippet/program.h"

// Making a whole program of what a post prints. Nothing that affects a layout is guessed.
namespace ivarfit::cli::snippet {

struct Completion {
  /// One for each of the program's sources. #line keeps Clang's messages pointing at the originals.
  std::vector<std::string> texts;
  /// Each thing that was supplied or left out, for the user. If there are none, the texts are no better.
  std::vector<std::string> changes;
  /// It needs the stand-ins for UIKit and AppKit.
  bool is_app = false;
  /// False if it only declares things.
  bool has_entry = true;
};

Completion complete(const Program& program);

}  // namespace ivarfit::cli::snippet
