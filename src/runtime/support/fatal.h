#pragma once

namespace ivarfit::runtime {

/// Prints "ivarfit: MESSAGE" on standard error.
[[gnu::cold, gnu::format(printf, 1, 2)]] void warn(const char* format, ...);

/// Warns, then aborts, so that a debugger stops at the misuse.
[[noreturn, gnu::cold, gnu::format(printf, 1, 2)]] void fatal(const char* format, ...);

}  // namespace ivarfit::runtime
