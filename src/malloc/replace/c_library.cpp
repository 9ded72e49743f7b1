// The C library's allocator. glibc and every other library in the process call these in place of their own.

#include <malloc.h>
#include <malloc/malloc.h>

#include <bit>
#include <cerrno>
#include <cstdlib>

#include "malloc/allocate.h"
#include "malloc/fast_path.h"
#include "malloc/os.h"

namespace nano = ivarfit::nano;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved ones.
#pragma GCC visibility push(default)
extern "C" {

void* malloc(size_t size) noexcept { return nano::allocate(size); }

void* calloc(size_t count, size_t size) noexcept {
  return nano::allocate_zeroed(nano::array_size(count, size));
}

void free(void* pointer) noexcept { nano::deallocate(pointer); }

void free_sized(void* pointer, size_t /*size*/) noexcept { nano::deallocate(pointer); }

void free_aligned_sized(void* pointer, size_t /*alignment*/, size_t /*size*/) noexcept {
  nano::deallocate(pointer);
}

void* realloc(void* pointer, size_t size) noexcept { return nano::reallocate(pointer, size); }

void* reallocarray(void* pointer, size_t count, size_t size) noexcept {
  return nano::reallocate(pointer, nano::array_size(count, size));
}

void* aligned_alloc(size_t alignment, size_t size) noexcept {
  if (std::has_single_bit(alignment)) return nano::allocate_aligned_in(nullptr, alignment, size);
  errno = EINVAL;
  return nullptr;
}

int posix_memalign(void** result, size_t alignment, size_t size) noexcept {
  if (alignment < sizeof(void*) || !std::has_single_bit(alignment)) return EINVAL;
  void* const block = nano::allocate_aligned_in(nullptr, alignment, size);
  if (block == nullptr) return ENOMEM;
  *result = block;
  return 0;
}

void* memalign(size_t alignment, size_t size) noexcept {
  // glibc takes any alignment, and rounds it up.
  if (alignment <= SIZE_MAX / 2 + 1)
    return nano::allocate_aligned_in(nullptr, std::bit_ceil(alignment), size);
  errno = EINVAL;
  return nullptr;
}

void* valloc(size_t size) noexcept { return nano::allocate_aligned_in(nullptr, nano::os::page_size(), size); }

void* pvalloc(size_t size) noexcept {
  const size_t page = nano::os::page_size();
  const size_t whole_pages = size <= PTRDIFF_MAX ? ivarfit::sizing::align_up(size, page) : size;
  return nano::allocate_aligned_in(nullptr, page, whole_pages);
}

size_t malloc_usable_size(void* pointer) noexcept { return malloc_size(pointer); }

int malloc_trim(size_t /*pad*/) noexcept { return malloc_zone_pressure_relief(nullptr, 0) != 0 ? 1 : 0; }

struct mallinfo2 mallinfo2() noexcept {
  const struct mstats all = mstats();
  return {.arena = all.bytes_total, .uordblks = all.bytes_used, .fordblks = all.bytes_free};
}

}  // extern "C"
#pragma GCC visibility pop
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
