// Replaces the two plain operators only. The standard has the other forms call them.

#include <cstdio>
#include <cstdlib>
#include <new>

static int news = 0;
static int deletes = 0;

void* operator new(std::size_t size) {
  ++news;
  if (size > 1000) throw std::bad_alloc();
  // NOLINTNEXTLINE(bugprone-misplaced-pointer-arithmetic-in-alloc): the offset is the point of the test.
  return static_cast<char*>(std::malloc(size + 16)) + 16;
}

void operator delete(void* pointer) noexcept {
  ++deletes;
  std::free(static_cast<char*>(pointer) - 16);
}

int main() {
  operator delete(operator new(8), 8);
  operator delete[](operator new[](8), 8);
  operator delete(operator new(8, std::nothrow), std::nothrow);
  operator delete[](operator new[](8, std::nothrow), std::nothrow);
  const bool refused = operator new(2000, std::nothrow) == nullptr;
  std::printf("new=%d delete=%d refused=%d\n", news, deletes, refused);
}
