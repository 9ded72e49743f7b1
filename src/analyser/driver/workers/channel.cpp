#include "driver/workers/channel.h"

#include <llvm/Support/Errno.h>
#include <sys/socket.h>
#include <unistd.h>

namespace ivarfit::driver {
namespace {

bool receive_bytes(int socket, void* data, std::size_t size) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t received =
        llvm::sys::RetryAfterSignal(-1, ::read, socket, static_cast<char*>(data) + done, size - done);
    if (received <= 0) return false;
    done += static_cast<std::size_t>(received);
  }
  return true;
}

}  // namespace

bool send_message(int socket, std::string_view message) {
  const std::size_t size = message.size();
  const std::string whole = std::string(reinterpret_cast<const char*>(&size), sizeof size).append(message);
  for (std::string_view rest = whole; !rest.empty();) {
    const ssize_t sent =
        llvm::sys::RetryAfterSignal(-1, ::send, socket, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent <= 0) return false;
    rest.remove_prefix(static_cast<std::size_t>(sent));
  }
  return true;
}

std::optional<std::string> receive_message(int socket) {
  std::size_t size = 0;
  if (!receive_bytes(socket, &size, sizeof size)) return std::nullopt;
  std::string message(size, '\0');
  if (!receive_bytes(socket, message.data(), size)) return std::nullopt;
  return message;
}

}  // namespace ivarfit::driver
