#include "cli/launch/child_process.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>

#include "cli/output.h"
#include "support/error.h"

namespace ivarfit::cli {
namespace {

constexpr std::array stopping_signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

volatile std::sig_atomic_t running_child = 0;

void pass_signal_on(int signal, siginfo_t* details, void* /*context*/) {
  // The terminal has already sent its own to the whole process group.
  if (details->si_pid != 0) kill(running_child, signal);
}

/// While it lasts, this process outlives its child, and so can clean up after it.
class SignalRelay {
 public:
  explicit SignalRelay(pid_t child) {
    running_child = child;
    struct sigaction relay{};
    relay.sa_sigaction = pass_signal_on;
    relay.sa_flags = SA_SIGINFO | SA_RESTART;
    for (std::size_t index = 0; index < stopping_signals.size(); ++index) {
      sigaction(stopping_signals.at(index), &relay, &previous_.at(index));
    }
  }

  ~SignalRelay() {
    for (std::size_t index = 0; index < stopping_signals.size(); ++index) {
      sigaction(stopping_signals.at(index), &previous_.at(index), nullptr);
    }
  }

 private:
  std::array<struct sigaction, stopping_signals.size()> previous_{};
};

bool redirect(int stream, const std::string& path, int mode) {
  return path.empty() || dup2(open(path.c_str(), mode | O_CLOEXEC), stream) >= 0;
}

[[noreturn]] void become_program(const std::vector<std::string>& command, const Redirections& redirections) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  if (redirect(STDIN_FILENO, redirections.input, O_RDONLY) &&
      redirect(STDERR_FILENO, redirections.errors, O_WRONLY)) {
    execv(words.front(), words.data());
  }
  tell(fmt::format("cannot run {}: {}", command.front(), std::strerror(errno)));
  _exit(exit_error);
}

}  // namespace

int run_child(const std::vector<std::string>& command, const Redirections& redirections) {
  const pid_t child = fork();
  if (child < 0) throw Error("cannot run {}: {}", command.front(), std::strerror(errno));
  if (child == 0) become_program(command, redirections);

  const SignalRelay relay(child);
  int status = 0;
  if (waitpid(child, &status, 0) < 0)
    throw Error("lost track of {}: {}", command.front(), std::strerror(errno));
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  const int signal = WTERMSIG(status);
  if (signal != SIGINT && signal != SIGPIPE) {
    tell(fmt::format("{} was stopped by signal {} ({})",
                     std::filesystem::path(command.front()).filename().string(), signal, strsignal(signal)));
  }
  return 128 + signal;
}

}  // namespace ivarfit::cli
