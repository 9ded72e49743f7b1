#pragma once

#include <malloc/malloc.h>
#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <vector>

namespace ivarfit::test {

inline constexpr std::size_t megabyte = std::size_t{1} << 20;

/// One request from each way of serving one: nano, tiny, small, binned large, in a chunk, own mapping.
inline constexpr std::size_t one_of_each_tier[] = {40, 600, 5000, 50'000, 500'000, 50 * megabyte};

using Blocks = std::vector<void*>;

inline Blocks allocate_many(std::size_t count, std::size_t size) {
  Blocks blocks(count);
  for (void*& block : blocks) block = std::memset(std::malloc(size), 1, size);
  return blocks;
}

inline void free_all(const Blocks& blocks) {
  for (void* const block : blocks) std::free(block);
}

inline malloc_statistics_t statistics(malloc_zone_t* zone = malloc_default_zone()) {
  malloc_statistics_t result{};
  malloc_zone_statistics(zone, &result);
  return result;
}

inline bool is_aligned(const void* pointer, std::size_t alignment) {
  return pointer != nullptr && reinterpret_cast<std::uintptr_t>(pointer) % alignment == 0;
}

struct ProcessMemory {
  std::ptrdiff_t address_space;
  std::ptrdiff_t resident;
};

/// Resident memory leaves out files, such as code.
inline ProcessMemory process_memory() {
  std::ptrdiff_t total = 0;
  std::ptrdiff_t resident = 0;
  std::ptrdiff_t files = 0;
  std::ifstream("/proc/self/statm") >> total >> resident >> files;
  const std::ptrdiff_t page = sysconf(_SC_PAGESIZE);
  return {total * page, (resident - files) * page};
}

}  // namespace ivarfit::test
