#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace ivarfit::driver {

/// A program that this process started, and talks to through a socket that is its standard input. It is
/// started with exec, since a forked copy of a process that has threads is unsafe on a Mac.
class Process {
 public:
  /// In a group of its own, it is spared when Ctrl-C ends this process.
  enum class Group : bool { ours, own };

  /// Its output goes nowhere. Throws if it cannot be started.
  explicit Process(const std::vector<std::string>& command, Group group = Group::ours);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  /// Kills it.
  ~Process();

  [[nodiscard]] int socket() const { return socket_; }
  [[nodiscard]] bool is_alive() const { return id_ != 0; }
  /// For when the socket has closed. Returns the signal that ended it, or 0.
  int wait();

 private:
  pid_t id_ = 0;
  int socket_ = -1;
};

}  // namespace ivarfit::driver
