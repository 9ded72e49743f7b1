#pragma once

#include <string>
#include <vector>

#include "cli/snippet/program.h"

// Finding what a file with no main() means to run.
namespace ivarfit::cli::snippet {

/// Whether the piece goes inside a function. A constant variable that a function or method uses stays global.
bool runs_in_order(const Piece& piece, const File& file);

/// Whether its loose statements came from inside a method.
bool statements_use_self(const File& file);

/// The functions or loose methods that take nothing, return nothing, and that nothing calls.
std::vector<std::string> uncalled(Role role, const File& file, const Program& program);

/// The first class whose @implementation has one of these words. Empty if there is none.
std::string class_implementing(const Program& program, std::initializer_list<std::string_view> words);

}  // namespace ivarfit::cli::snippet
