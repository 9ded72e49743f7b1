// Every form of operator new, with memory and without. Built as a program, and as a C program's plug-in.

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <vector>

#include <malloc/malloc.h>

namespace {

constexpr std::size_t too_much = SIZE_MAX / 64;
constexpr std::align_val_t wide{256};
int handler_calls = 0;

void give_up_on_second_call() {
  if (++handler_calls % 2 == 0) std::set_new_handler(nullptr);
}

template <typename Allocate>
int throws(Allocate allocate) {
  std::set_new_handler(give_up_on_second_call);
  try {
    allocate();
  } catch (const std::bad_alloc&) {
    return 1;
  }
  return 0;
}

}  // namespace

extern "C" int run() {
  const std::vector<void*> blocks{operator new(36),
                                  operator new[](36),
                                  operator new(36, std::nothrow),
                                  operator new[](36, std::nothrow),
                                  operator new(36, wide),
                                  operator new[](36, wide),
                                  operator new(36, wide, std::nothrow),
                                  operator new[](36, wide, std::nothrow)};
  for (void* const block : blocks) std::printf("%zu ", malloc_size(block));
  operator delete(blocks[0], 36);
  operator delete[](blocks[1], 36);
  operator delete(blocks[2], std::nothrow);
  operator delete[](blocks[3], std::nothrow);
  operator delete(blocks[4], 36, wide);
  operator delete[](blocks[5], 36, wide);
  operator delete(blocks[6], wide, std::nothrow);
  operator delete[](blocks[7], wide, std::nothrow);
  std::size_t still_live = 0;
  for (void* const block : blocks) still_live += malloc_size(block);

  const int thrown = throws([] { return operator new(too_much); }) +
                     throws([] { return operator new[](too_much); }) +
                     throws([] { return operator new(too_much, wide); }) +
                     throws([] { return operator new[](too_much, wide); });
  const int nulls = !operator new(too_much, std::nothrow) + !operator new[](too_much, std::nothrow) +
                    !operator new(too_much, wide, std::nothrow) +
                    !operator new[](too_much, wide, std::nothrow);
  std::printf("live=%zu thrown=%d handled=%d null=%d\n", still_live, thrown, handler_calls, nulls);
  return 0;
}

int main() { return run(); }
