#pragma once

#include <cstddef>
#include <cstdint>

// All that the allocator asks of the kernel. None of these changes errno, since free must not.
namespace ivarfit::nano::os {

std::size_t page_size();

/// Zeroed memory, or null. Sizes are rounded up to whole pages here and below.
void* map(std::size_t size, std::size_t alignment = 1);
void unmap(void* start, std::size_t size);
/// Resizes a mapping without copying, and perhaps moves it. On failure: null, and the mapping is untouched.
void* remap(void* start, std::size_t old_size, std::size_t new_size);

/// Gives the pages back; they read as zeroes afterwards. Fails on locked memory.
bool discard(void* start, std::size_t size);
/// One call in place of a fault for each page. Only a hint.
void populate(void* start, std::size_t size);
void prefer_huge_pages(void* start, std::size_t size);
void refuse_huge_pages(void* start, std::size_t size);

std::uint64_t random_word();
std::uint64_t coarse_milliseconds();

}  // namespace ivarfit::nano::os
