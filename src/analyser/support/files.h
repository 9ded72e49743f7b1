#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ivarfit {

/// The first `count` bytes of a file, a pipe, or standard input for "-". Throws the system's reason.
std::string read_start(const std::string& path, std::size_t count);

/// All of it. Throws, with the path, if it cannot be read or is past `limit` for `what`, such as "a dump".
std::string read_bytes(const std::string& path, std::size_t limit, std::string_view what);

/// The same, through decode_text().
std::string read_text(const std::string& path, std::size_t limit, std::string_view what);

}  // namespace ivarfit
