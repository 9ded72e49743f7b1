#include "cli/workers.h"

#include <fcntl.h>
#include <llvm/Support/Compiler.h>
#include <llvm/Support/Errno.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <list>
#include <map>

#include "support/error.h"

namespace ivarfit::cli {
namespace {

using Work = std::function<std::vector<std::string>(std::size_t)>;

constexpr rlim_t worker_memory = rlim_t{2} << 30;

bool send_bytes(int socket, std::string_view data) {
  while (!data.empty()) {
    const ssize_t sent =
        llvm::sys::RetryAfterSignal(-1, ::send, socket, data.data(), data.size(), MSG_NOSIGNAL);
    if (sent <= 0) return false;
    data.remove_prefix(static_cast<std::size_t>(sent));
  }
  return true;
}

bool receive_bytes(int socket, void* data, std::size_t size) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t received =
        llvm::sys::RetryAfterSignal(-1, ::read, socket, static_cast<char*>(data) + done, size - done);
    if (received <= 0) return false;
    done += static_cast<std::size_t>(received);
  }
  return true;
}

std::string number_bytes(std::size_t number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

/// An answer is a count and that many strings, each after its length. The first is the error, if any.
[[noreturn]] void serve(int socket, std::chrono::seconds timeout, const Work& work) {
  // A crash inside Clang is reported by the parent, in one line.
  const int nowhere = ::open("/dev/null", O_WRONLY);
  ::dup2(nowhere, STDOUT_FILENO);
  const rlimit no_core{0, 0};
  ::setrlimit(RLIMIT_CORE, &no_core);
  if (!LLVM_ADDRESS_SANITIZER_BUILD) {
    ::dup2(nowhere, STDERR_FILENO);
    const rlimit memory{worker_memory, worker_memory};
    ::setrlimit(RLIMIT_DATA, &memory);
  }
  for (std::size_t job = 0; receive_bytes(socket, &job, sizeof job);) {
    std::vector<std::string> parts;
    ::alarm(static_cast<unsigned>(timeout.count()));
    const std::optional<std::string> failure = failure_of([&] { parts = work(job); });
    ::alarm(0);
    parts.insert(parts.begin(), failure.value_or(""));
    std::string answer = number_bytes(parts.size());
    for (const std::string& part : parts) answer.append(number_bytes(part.size())).append(part);
    if (!send_bytes(socket, answer)) break;
  }
  ::_exit(0);
}

class Worker {
 public:
  Worker(std::chrono::seconds timeout, const Work& work, const std::list<Worker>& others)
      : timeout_(timeout) {
    int ends[2];
    if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
      throw Error("cannot start a parser: {}", llvm::sys::StrError());
    process_ = ::fork();
    if (process_ < 0) throw Error("cannot start a parser: {}", llvm::sys::StrError());
    if (process_ == 0) {
      // Each worker must see its socket close when the parent goes.
      ::close(ends[0]);
      for (const Worker& other : others) ::close(other.socket_);
      serve(ends[1], timeout, work);
    }
    ::close(ends[1]);
    socket_ = ends[0];
  }

  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  ~Worker() {
    ::close(socket_);
    if (process_ == 0) return;
    ::kill(process_, SIGKILL);
    ::waitpid(process_, nullptr, 0);
  }

  [[nodiscard]] int socket() const { return socket_; }
  [[nodiscard]] bool is_alive() const { return process_ != 0; }

  /// It takes a second job while it has one, so that it never waits for the parent.
  std::list<std::size_t> jobs;

  void assign(std::size_t job) {
    jobs.push_back(job);
    send_bytes(socket_, number_bytes(job));
  }

  /// The outcome of its first job.
  JobOutcome collect() {
    std::size_t count = 0;
    bool whole = receive_bytes(socket_, &count, sizeof count);
    std::vector<std::string> parts(whole ? count : 0);
    for (std::string& part : parts) {
      std::size_t size = 0;
      whole = whole && receive_bytes(socket_, &size, sizeof size);
      part.resize(whole ? size : 0);
      whole = whole && receive_bytes(socket_, part.data(), size);
    }
    if (!whole) return {.failure = cause_of_death()};
    if (!parts.front().empty()) return {.failure = parts.front(), .refused = true};
    parts.erase(parts.begin());
    return {std::move(parts)};
  }

 private:
  std::string cause_of_death() {
    int status = 0;
    ::waitpid(std::exchange(process_, 0), &status, 0);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
      return fmt::format("Clang did not finish in {} s; pass a longer --timeout", timeout_.count());
    }
    return fmt::format("Clang crashed, or needed more than {} GiB of memory", worker_memory >> 30);
  }

  std::chrono::seconds timeout_;
  pid_t process_ = 0;
  int socket_ = -1;
};

}  // namespace

void run_in_workers(std::size_t count, WorkerLimits limits, const Work& work,
                    const std::function<void(std::size_t, JobOutcome)>& finish) {
  std::list<std::size_t> waiting;
  for (std::size_t job = 0; job < count; ++job) waiting.push_back(job);
  std::list<Worker> workers;
  std::map<std::size_t, JobOutcome> outcomes;
  for (std::size_t next = 0; next < count;) {
    for (std::size_t spare = waiting.size(); workers.size() < limits.processes && spare > 0; --spare)
      workers.emplace_back(limits.timeout, work, workers);
    for (const std::size_t depth : {1, 2}) {
      for (Worker& worker : workers) {
        if (worker.jobs.size() >= depth || waiting.empty()) continue;
        worker.assign(waiting.front());
        waiting.pop_front();
      }
    }

    std::vector<pollfd> sockets;
    for (const Worker& worker : workers)
      sockets.push_back({worker.jobs.empty() ? -1 : worker.socket(), POLLIN, 0});
    llvm::sys::RetryAfterSignal(-1, ::poll, sockets.data(), sockets.size(), -1);
    auto socket = sockets.begin();
    for (Worker& worker : workers) {
      if ((socket++)->revents == 0) continue;
      outcomes.emplace(worker.jobs.front(), worker.collect());
      worker.jobs.pop_front();
      if (!worker.is_alive()) waiting.splice(waiting.begin(), worker.jobs);
    }
    workers.remove_if([](const Worker& worker) { return !worker.is_alive(); });

    for (auto ready = outcomes.find(next); ready != outcomes.end(); ready = outcomes.find(++next)) {
      finish(next, std::move(outcomes.extract(ready).mapped()));
    }
  }
}

}  // namespace ivarfit::cli
