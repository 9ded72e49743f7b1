#include "runtime/support/fatal.h"

#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

namespace ivarfit::runtime {
namespace {

[[gnu::format(printf, 1, 0)]] void print_message(const char* format, va_list arguments) {
  // On the stack, because the fault being reported may be that memory has run out.
  std::array<char, 1024> message{};
  std::vsnprintf(message.data(), message.size(), format, arguments);
  // What the program printed before the fault is the best clue to where it happened.
  std::fflush(stdout);
  std::fprintf(stderr, "ivarfit: %s\n", message.data());
}

}  // namespace

void warn(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_message(format, arguments);
  va_end(arguments);
}

void fatal(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_message(format, arguments);
  va_end(arguments);
  std::abort();
}

}  // namespace ivarfit::runtime
