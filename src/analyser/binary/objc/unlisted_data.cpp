#include "binary/objc/unlisted_data.h"

#include <algorithm>

#include "model/codes.h"

namespace ivarfit::binary {

void add_unlisted_data(Type& type, std::uint64_t word_size) {
  std::uint64_t end = type.compiled.instance_start;
  for (const Field& ivar : type.fields) end = std::max(end, ivar.offset + ivar.extent());
  // An unnamed bit-field after the last ivar is not listed, and may reach the next word.
  const std::uint64_t least = type.fields.empty() ? 1 : word_size;
  if (end + least > type.compiled.instance_size) return;
  type.fields.push_back(
      {.name = "(unlisted data)", .type = "…", .offset = end, .size = type.compiled.instance_size - end});
  type.notes.push_back(
      {codes::incomplete_debug_info, "the binary gives its size, but not the ivars in all of its bytes"});
}

}  // namespace ivarfit::binary
