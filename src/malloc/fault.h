#pragma once

namespace ivarfit::nano {

/// Writes one line to standard error, without allocating.
[[gnu::cold, gnu::format(printf, 1, 2)]] void complain(const char* format, ...);

[[noreturn, gnu::cold]] void abort_on_damaged_slot(const void* slot);

/// Works out why `pointer` is no live block, says so and aborts. `call` is "free" or "realloc". The caller
/// holds no lock.
[[noreturn, gnu::cold]] void abort_on_bad_pointer(const char* call, const void* pointer);

}  // namespace ivarfit::nano
