#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

// Runs jobs in child processes, so that one that crashes or never ends costs only itself.
namespace ivarfit::cli {

struct JobOutcome {
  std::vector<std::string> output;
  /// Set instead when the job threw, crashed or ran out of time.
  std::optional<std::string> failure;
  /// The job threw, so `failure` is a whole message.
  bool refused = false;
};

struct WorkerLimits {
  unsigned processes = 1;
  std::chrono::seconds timeout{60};
};

/// Calls `work` in a child for each index below `count`, and `finish` here with each outcome, in order.
void run_in_workers(std::size_t count, WorkerLimits limits,
                    const std::function<std::vector<std::string>(std::size_t)>& work,
                    const std::function<void(std::size_t, JobOutcome)>& finish);

}  // namespace ivarfit::cli
