#include "runtime/inspect/trace.h"

#include <malloc/malloc.h>

#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "runtime/objects/isa.h"

namespace ivarfit::runtime {

void read_trace_setting() {
  const char* setting = secure_getenv("IVARFIT_TRACE");
  is_tracing = setting != nullptr && *setting != '\0' && std::string_view(setting) != "0";
}

void trace_allocation(id object, std::size_t extra_bytes, sizing::AllocRequest request) {
  const Isa isa = load_isa(object);
  Class cls = isa.cls();
  const std::string extra = extra_bytes == 0 ? "" : " + " + std::to_string(extra_bytes) + " extra";
  // Keeps the program's lines and these in order when both go to one file.
  std::fflush(stdout);
  std::fprintf(stderr,
               "ivarfit: alloc %s: unaligned %" PRIu32 " -> aligned %zu%s -> %s path -> request %" PRIu64
               " -> bucket %zu at %p -> %sisa 0x%016" PRIx64 "\n",
               cls->name(), cls->unaligned_size(), cls->instance_size(), extra.c_str(),
               request.fast_path ? "fast" : "slow", request.bytes, malloc_size(object),
               static_cast<void*>(object), isa.is_packed() ? "" : "raw ", isa.bits);
}

}  // namespace ivarfit::runtime
