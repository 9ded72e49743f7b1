#pragma once

#include <string>
#include <vector>

namespace ivarfit::cli {

/// Files that exist, to stand for the child's streams. An empty path leaves the stream as it is.
struct Redirections {
  std::string input;
  std::string errors;
};

/// Runs a program with this process's streams and environment, passes on the signals that would stop it, and
/// returns its exit status as a shell would: 128 plus the signal's number if a signal killed it.
int run_child(const std::vector<std::string>& command, const Redirections& redirections = {});

}  // namespace ivarfit::cli
