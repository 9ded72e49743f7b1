#pragma once

#include <optional>
#include <string>
#include <string_view>

// Whole messages over a stream socket, each after its length.
namespace ivarfit::driver {

/// Returns false if the other side has gone.
bool send_message(int socket, std::string_view message);

/// Waits for one. Absent if the other side has gone.
std::optional<std::string> receive_message(int socket);

}  // namespace ivarfit::driver
