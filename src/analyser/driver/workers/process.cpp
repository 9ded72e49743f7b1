#include "driver/workers/process.h"

#include <fcntl.h>
#include <llvm/Support/Compiler.h>
#include <llvm/Support/Errno.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <utility>

#include "support/error.h"

#ifdef __APPLE__
extern "C" char** environ;
#endif

namespace ivarfit::driver {

Process::Process(const std::vector<std::string>& command, Group group) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
    throw Error("cannot start {}: {}", command.front(), llvm::sys::StrError());
  // It must see its socket close when this process goes, so no other child may hold an end.
  for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  ::posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  if (!LLVM_ADDRESS_SANITIZER_BUILD)
    ::posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  if (group == Group::own) ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  const int error = ::posix_spawn(&id_, words.front(), &actions, &attributes, words.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  ::close(ends[1]);
  if (error != 0) {
    ::close(ends[0]);
    throw Error("cannot start {}: {}", command.front(), llvm::sys::StrError(error));
  }
  socket_ = ends[0];
}

Process::~Process() {
  ::close(socket_);
  if (!is_alive()) return;
  ::kill(id_, SIGKILL);
  wait();
}

int Process::wait() {
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, ::waitpid, std::exchange(id_, 0), &status, 0);
  return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

}  // namespace ivarfit::driver
