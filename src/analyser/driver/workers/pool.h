#pragma once

#include <cstddef>
#include <functional>
#include <list>
#include <span>
#include <string>
#include <vector>

#include "driver/workers/process.h"
#include "driver/workers/requests.h"

namespace ivarfit::driver {

/// Runs jobs in other processes, so that one that crashes or never ends costs only itself.
class Pool {
 public:
  /// The timeout is for messages: workers keep their own time.
  Pool(std::string program, unsigned most_processes, unsigned timeout_seconds);

  /// Gives a request that has no answer to every worker, and to each that is started later.
  void brief(const Request& request);

  /// Calls `finish` with each job's index and answer, in order. Throws if a briefing failed.
  void run(std::span<const Request> jobs, const std::function<void(std::size_t, const Answer&)>& finish);

 private:
  struct Worker : Process {
    using Process::Process;

    std::size_t briefings_sent = 0;
    /// It takes a second job while it has one, so that it never waits for this process.
    std::list<std::size_t> jobs;
  };

  void hand_out(std::span<const Request> jobs, std::list<std::size_t>& waiting);
  std::vector<Worker*> wait_for_answers();
  Answer collect(Worker& worker) const;

  std::string program_;
  unsigned most_processes_;
  unsigned timeout_seconds_;
  std::vector<std::string> briefings_;
  std::list<Worker> workers_;
};

}  // namespace ivarfit::driver
