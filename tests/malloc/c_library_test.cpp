#include <gtest/gtest.h>
#include <malloc.h>
#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cerrno>

#include "support.h"

namespace ivarfit::test {
namespace {

TEST(CLibrary, ThirtySixBytesGetAFortyEightByteSlot) {
  void* const block = calloc(1, 36);
  EXPECT_EQ(malloc_size(block), 48);
  EXPECT_EQ(malloc_usable_size(block), 48);
  EXPECT_STREQ(ivarfit_malloc_size_rule(), "nano");
  free(block);
}

TEST(CLibrary, TheCLibraryAllocatesFromUs) {
  char* const copy = strdup("seventeen letters");
  EXPECT_EQ(malloc_size(copy), 32);
  free(copy);
}

TEST(CLibrary, EmptyRequestsGetDistinctSmallestBlocks) {
  const Blocks blocks{malloc(0), calloc(0, 8), calloc(8, 0), realloc(nullptr, 0), realloc(malloc(500), 0)};
  for (void* const block : blocks) {
    EXPECT_EQ(malloc_size(block), 16);
    EXPECT_EQ(std::ranges::count(blocks, block), 1);
  }
  free_all(blocks);
}

TEST(CLibrary, SizeIsZeroForWhatIsNoLiveBlock) {
  static int in_data = 0;
  int on_stack = 0;
  void* const unreadable = mmap(nullptr, megabyte, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  for (const void* const pointer : Blocks{nullptr, &in_data, &on_stack, unreadable, MAP_FAILED}) {
    EXPECT_EQ(malloc_size(pointer), 0);
    EXPECT_EQ(malloc_zone_from_ptr(pointer), nullptr);
  }
  munmap(unreadable, megabyte);

  for (const std::size_t size : one_of_each_tier) {
    char* const block = static_cast<char*>(malloc(size));
    const auto tagged = reinterpret_cast<std::uintptr_t>(block) | std::uintptr_t{1} << 63;
    EXPECT_EQ(malloc_size(reinterpret_cast<void*>(tagged)), 0);
    for (const std::size_t offset : {std::size_t{1}, std::size_t{16}, size - 1}) {
      EXPECT_EQ(malloc_size(block + offset), 0);
    }
    free(block);
    EXPECT_EQ(malloc_size(block), 0);
  }
}

TEST(CLibrary, CallocClearsAllOfAReusedSlot) {
  for (std::size_t size = 1; size <= 1100; ++size) {
    const std::size_t slot_size = malloc_good_size(size);
    free(memset(malloc(size), 0xff, slot_size));
    char* const block = static_cast<char*>(calloc(1, size));
    ASSERT_EQ(std::count(block, block + slot_size, 0), slot_size) << size;
    free(block);
  }
}

TEST(CLibrary, CallocOfFreshMemoryLeavesItUntouched) {
  const std::ptrdiff_t before = process_memory().resident;
  void* const block = calloc(256, megabyte);
  EXPECT_LT(process_memory().resident - before, 8 * megabyte);
  free(block);
}

void expect_no_memory(const void* result) {
  EXPECT_EQ(result, nullptr);
  EXPECT_EQ(errno, ENOMEM);
  errno = 0;
}

TEST(CLibrary, ImpossibleRequestsGiveNullAndEnomem) {
  for (const std::size_t size :
       {SIZE_MAX, SIZE_MAX - 20'000, SIZE_MAX / 2 + 1, SIZE_MAX / 2, SIZE_MAX / 64}) {
    expect_no_memory(malloc(size));
    expect_no_memory(calloc(1, size));
    expect_no_memory(aligned_alloc(megabyte, size));
    expect_no_memory(aligned_alloc(std::bit_floor(size), 16));
    expect_no_memory(valloc(size));
    expect_no_memory(pvalloc(size));
  }
  expect_no_memory(calloc(SIZE_MAX / 2 + 2, 2));
  expect_no_memory(reallocarray(nullptr, std::size_t{1} << 32, std::size_t{1} << 32));
  EXPECT_EQ(malloc_good_size(SIZE_MAX - 1), SIZE_MAX);
}

TEST(CLibrary, AFailedReallocLeavesTheBlockWhole) {
  for (const std::size_t size : one_of_each_tier) {
    char* const block = static_cast<char*>(malloc(size));
    block[0] = block[size - 1] = 'x';
    expect_no_memory(realloc(block, SIZE_MAX));
    expect_no_memory(realloc(block, SIZE_MAX / 64));
    expect_no_memory(reallocarray(block, SIZE_MAX / 2, 3));
    EXPECT_EQ(malloc_size(block), malloc_good_size(size));
    EXPECT_EQ(block[0], 'x');
    EXPECT_EQ(block[size - 1], 'x');

    expect_no_memory(reallocf(block, SIZE_MAX));
    EXPECT_EQ(malloc_size(block), 0);
  }
}

TEST(CLibrary, ReallocMovesOnlyToGrowOrToHalve) {
  void* block = malloc(200);
  for (const std::size_t size : {208, 193, 100}) {
    void* const same = block;
    block = realloc(block, size);
    EXPECT_EQ(block, same);
    EXPECT_EQ(malloc_size(block), 208);
  }
  block = realloc(block, 96);
  EXPECT_EQ(malloc_size(block), 96);
  block = realloc(block, 97);
  EXPECT_EQ(malloc_size(block), 112);
  free(block);
}

TEST(CLibrary, AGrowingBufferIsSeldomCopied) {
  constexpr std::size_t step = 4096;
  char* buffer = nullptr;
  int moves = 0;
  for (std::size_t size = 128 * step; size <= 2 * megabyte; size += step) {
    char* const before = buffer;
    buffer = static_cast<char*>(realloc(buffer, size));
    moves += buffer != before ? 1 : 0;
    ASSERT_EQ(malloc_size(buffer), malloc_good_size(size));
  }
  EXPECT_LE(moves, 6);
  free(buffer);
}

TEST(CLibrary, AlignedFormsAlign) {
  for (std::size_t alignment = 8; alignment <= 16 * megabyte; alignment *= 2) {
    for (const std::size_t size : {0, 1, 1000, 20'000, 200'000}) {
      Blocks blocks{aligned_alloc(alignment, size), memalign(alignment, size), nullptr};
      EXPECT_EQ(posix_memalign(&blocks[2], alignment, size), 0);
      for (void* const block : blocks) {
        EXPECT_TRUE(is_aligned(block, alignment));
        EXPECT_GE(malloc_size(block), std::max<std::size_t>(size, 16));
      }
      free_all(blocks);
    }
  }
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const Blocks pages{valloc(1), pvalloc(page + 1)};
  EXPECT_TRUE(is_aligned(pages[0], page));
  EXPECT_GE(malloc_size(pages[1]), 2 * page);
  free_all(pages);
}

TEST(CLibrary, BadAlignmentsAreRefused) {
  void* block = this;
  for (const std::size_t alignment : {0, 4, 24}) EXPECT_EQ(posix_memalign(&block, alignment, 8), EINVAL);
  EXPECT_EQ(posix_memalign(&block, 16, SIZE_MAX), ENOMEM);
  EXPECT_EQ(block, this);

  std::size_t alignment = 24;
  EXPECT_EQ(aligned_alloc(alignment, 48), nullptr);
  EXPECT_EQ(errno, EINVAL);
  block = memalign(alignment, 48);
  EXPECT_TRUE(is_aligned(block, 32));
  free(block);
}

TEST(CLibrary, FreeKeepsErrno) {
  for (const std::size_t size : one_of_each_tier) {
    void* const block = malloc(size);
    errno = EBADF;
    free(block);
    free(nullptr);
    EXPECT_EQ(errno, EBADF);
  }
}

TEST(CLibrary, MallinfoCountsOurBlocks) {
  const std::size_t before = mallinfo2().uordblks;
  void* const block = malloc(100);
  EXPECT_EQ(mallinfo2().uordblks - before, 112);
  free(block);
}

}  // namespace
}  // namespace ivarfit::test
