#include "driver/workers/pool.h"

#include <llvm/Support/Errno.h>
#include <poll.h>

#include <algorithm>
#include <csignal>
#include <map>
#include <utility>

#include "driver/workers/channel.h"
#include "driver/workers/wire.h"
#include "support/error.h"

namespace ivarfit::driver {

Pool::Pool(std::string program, unsigned most_processes, unsigned timeout_seconds)
    : program_(std::move(program)), most_processes_(most_processes), timeout_seconds_(timeout_seconds) {}

void Pool::brief(const Request& request) { briefings_.push_back(to_wire(request)); }

void Pool::run(std::span<const Request> jobs, const std::function<void(std::size_t, const Answer&)>& finish) {
  std::list<std::size_t> waiting;
  for (std::size_t job = 0; job < jobs.size(); ++job) waiting.push_back(job);
  std::map<std::size_t, Answer> answers;
  for (std::size_t next = 0; next < jobs.size();) {
    hand_out(jobs, waiting);
    for (Worker* worker : wait_for_answers()) {
      answers.emplace(worker->jobs.front(), collect(*worker));
      worker->jobs.pop_front();
      if (!worker->is_alive()) waiting.splice(waiting.begin(), worker->jobs);
    }
    workers_.remove_if([](const Worker& worker) { return !worker.is_alive(); });
    for (; answers.contains(next); ++next) finish(next, answers.extract(next).mapped());
  }
}

void Pool::hand_out(std::span<const Request> jobs, std::list<std::size_t>& waiting) {
  const auto busy = static_cast<std::size_t>(
      std::ranges::count_if(workers_, [](const Worker& worker) { return !worker.jobs.empty(); }));
  while (workers_.size() < most_processes_ && workers_.size() < busy + waiting.size())
    workers_.emplace_back(std::vector{program_, std::string(worker_argument)});
  for (const std::size_t depth : {1, 2}) {
    for (Worker& worker : workers_) {
      if (worker.jobs.size() >= depth || waiting.empty()) continue;
      while (worker.briefings_sent < briefings_.size())
        send_message(worker.socket(), briefings_[worker.briefings_sent++]);
      send_message(worker.socket(), to_wire(jobs[waiting.front()]));
      worker.jobs.splice(worker.jobs.end(), waiting, waiting.begin());
    }
  }
}

std::vector<Pool::Worker*> Pool::wait_for_answers() {
  std::vector<pollfd> sockets;
  for (const Worker& worker : workers_)
    sockets.push_back({worker.jobs.empty() ? -1 : worker.socket(), POLLIN, 0});
  llvm::sys::RetryAfterSignal(-1, ::poll, sockets.data(), sockets.size(), -1);
  std::vector<Worker*> ready;
  auto socket = sockets.begin();
  for (Worker& worker : workers_) {
    if ((socket++)->revents != 0) ready.push_back(&worker);
  }
  return ready;
}

Answer Pool::collect(Worker& worker) const {
  const std::optional<std::string> message = receive_message(worker.socket());
  if (!message) {
    return {Answer::Status::lost,
            worker.wait() == SIGALRM
                ? fmt::format("Clang did not finish in {} s; pass a longer --timeout", timeout_seconds_)
                : fmt::format("Clang crashed, or needed more than {} GiB of memory", worker_memory >> 30)};
  }
  auto answer = from_wire<Answer>(*message);
  if (answer.status == Answer::Status::unusable) throw Error("{}", answer.content);
  return answer;
}

}  // namespace ivarfit::driver
