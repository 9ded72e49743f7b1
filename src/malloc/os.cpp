#include "malloc/os.h"

#include <sys/auxv.h>
#include <sys/mman.h>

#include <cerrno>
#include <ctime>

#include "sizing/alignment.h"

namespace ivarfit::nano::os {
namespace {

class KeepErrno {
 public:
  ~KeepErrno() { errno = saved_; }

 private:
  int saved_ = errno;
};

bool advise(void* start, std::size_t size, int advice) {
  const KeepErrno keep;
  return madvise(start, size, advice) == 0;
}

}  // namespace

std::size_t page_size() { return getauxval(AT_PAGESZ); }

void* map(std::size_t size, std::size_t alignment) {
  const KeepErrno keep;
  const std::size_t page = page_size();
  size = sizing::align_up(size, page);
  const std::size_t slack = alignment > page ? alignment - page : 0;
  if (size + slack < size) return nullptr;
  // The kernel limits writable memory, so a vast slack must not count as that.
  constexpr std::size_t vast = std::size_t{16} << 20;
  constexpr int writable = PROT_READ | PROT_WRITE;
  const int protection = slack < vast ? writable : PROT_NONE;
  void* const mapped = mmap(nullptr, size + slack, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;

  // Mappings grow downwards, so the highest aligned place adjoins the last one and the kernel joins the two.
  const auto low = reinterpret_cast<std::uintptr_t>(mapped);
  const std::size_t before = sizing::align_down(low + slack, alignment) - low;
  char* const start = static_cast<char*>(mapped) + before;
  if (before != 0) munmap(mapped, before);
  if (before != slack) munmap(start + size, slack - before);
  if (protection == writable || mprotect(start, size, writable) == 0) return start;
  munmap(start, size);
  return nullptr;
}

void unmap(void* start, std::size_t size) {
  const KeepErrno keep;
  // Splitting a mapping fails at the kernel's limit on their number; the pages can still go.
  if (munmap(start, size) != 0) discard(start, size);
}

void* remap(void* start, std::size_t old_size, std::size_t new_size) {
  const KeepErrno keep;
  void* const moved = mremap(start, old_size, new_size, MREMAP_MAYMOVE);
  return moved == MAP_FAILED ? nullptr : moved;
}

bool discard(void* start, std::size_t size) { return advise(start, size, MADV_DONTNEED); }

void populate([[maybe_unused]] void* start, [[maybe_unused]] std::size_t size) {
#ifdef MADV_POPULATE_WRITE
  advise(start, size, MADV_POPULATE_WRITE);
#endif
}

void prefer_huge_pages(void* start, std::size_t size) { advise(start, size, MADV_HUGEPAGE); }

void refuse_huge_pages(void* start, std::size_t size) { advise(start, size, MADV_NOHUGEPAGE); }

std::uint64_t random_word() {
  // Keys catch accidents, not attackers, so the address space's randomness and the clock are enough. They
  // need no system call that a sandbox might forbid.
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return reinterpret_cast<std::uintptr_t>(&now) ^ (static_cast<std::uint64_t>(now.tv_nsec) << 32);
}

std::uint64_t coarse_milliseconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
}

}  // namespace ivarfit::nano::os
