#pragma once

#include <string>
#include <vector>

namespace ivarfit::bench {

struct ChildResult {
  std::string output;
  double cpu_seconds = 0;
};

/// Runs a program with LD_PRELOAD set to `library`. Throws if it fails.
ChildResult run_preloaded(const std::string& library, std::vector<std::string> command);

}  // namespace ivarfit::bench
