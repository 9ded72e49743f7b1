#include "malloc/fault.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "malloc/block_map.h"
#include "malloc/inspect.h"

namespace ivarfit::nano {
namespace {

void describe_bad_pointer(const char* call, const void* pointer) {
  const char* const twice = std::string_view(call) == "free" ? "double free" : "realloc after free";
  const Block* const block = block_around(pointer);
  if (block != nullptr) {
    const std::size_t offset = block->offset_of(pointer);
    const std::size_t inside = offset % block->slot_size;
    if (offset - inside < block->carved) {
      if (inside == 0) return complain("%s of %p, a %zu-byte block", twice, pointer, block->slot_size);
      return complain("%s of interior pointer %p, %zu bytes into the %zu-byte block at %p", call, pointer,
                      inside, block->slot_size, static_cast<const char*>(pointer) - inside);
    }
  } else if (find_block(pointer) == &released_block) {
    return complain("%s of %p, in memory that has already been released", twice, pointer);
  }
  complain("%s of foreign pointer %p, which was not allocated", call, pointer);
}

}  // namespace

void complain(const char* format, ...) {
  constexpr std::string_view prefix = "ivarfit malloc: ";
  std::array<char, 256> line{};
  std::ranges::copy(prefix, line.begin());
  std::size_t length = prefix.size();
  std::va_list arguments;
  va_start(arguments, format);
  length += std::vsnprintf(&line[length], line.size() - length, format, arguments);
  va_end(arguments);
  length = std::min(length, line.size() - 1);
  line[length++] = '\n';
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, line.data(), length);
}

void abort_on_damaged_slot(const void* slot) {
  complain("damaged free list: %p was written to after it was freed", slot);
  std::abort();
}

void abort_on_bad_pointer(const char* call, const void* pointer) {
  describe_bad_pointer(call, pointer);
  std::abort();
}

}  // namespace ivarfit::nano
