// operator new and operator delete, without linking a C++ library: C programs load us too.
//
// A program may replace only the plain forms and expect the others to call them, so the others do. The ones
// called are weak, which keeps the compiler from inlining them. The commonest forms skip that call when it
// would only come back here.
//
// When memory runs out, we borrow the C++ library's new-handler and its way to throw std::bad_alloc. Failing
// that, its own operator takes over, and calls our malloc.

#include <dlfcn.h>

#include <cstdlib>
#include <new>
#include <type_traits>

#include "malloc/allocate.h"
#include "malloc/fast_path.h"
#include "malloc/fault.h"

// Null unless the C++ library, shared or static, was there when we were loaded.
extern "C" {
[[gnu::weak, gnu::visibility("default")]] std::new_handler linked_new_handler() noexcept
    __asm__("_ZSt15get_new_handlerv");
[[gnu::weak, gnu::visibility("default")]] void linked_throw_bad_alloc() __asm__("_ZSt17__throw_bad_allocv");
}

namespace ivarfit::nano {
namespace {

void* find_in_cxx_library(const char* symbol) {
  if (void* const function = dlsym(RTLD_NEXT, symbol)) return function;
  // A C program's plug-in keeps its C++ library out of the global scope.
  for (const char* const name : {"libstdc++.so.6", "libc++.so.1"}) {
    if (void* const library = dlopen(name, RTLD_LAZY | RTLD_NOLOAD)) return dlsym(library, symbol);
  }
  return nullptr;
}

void* try_new(std::size_t size) { return allocate(size); }

void* try_new(std::size_t size, std::align_val_t alignment) {
  return allocate_aligned_in(nullptr, static_cast<std::size_t>(alignment), size);
}

template <typename... Alignment>
[[gnu::cold, gnu::noinline]] void* new_or_throw(const char* symbol, std::size_t size,
                                                Alignment... alignment) {
  if (linked_new_handler != nullptr) {
    while (const std::new_handler handler = linked_new_handler()) {
      handler();
      if (void* const block = try_new(size, alignment...)) return block;
    }
  }
  if (linked_throw_bad_alloc != nullptr) linked_throw_bad_alloc();
  if (void* const function = find_in_cxx_library(symbol)) {
    return reinterpret_cast<void* (*)(std::size_t, Alignment...)>(function)(size, alignment...);
  }
  complain("operator new found no memory for %zu bytes, and no C++ library to throw std::bad_alloc", size);
  std::abort();
}

[[gnu::noinline]] void* plain_new_slowly(std::size_t size) {
  void* const block = ivarfit_private_allocate(size);
  return block != nullptr ? block : new_or_throw("_Znwm", size);
}

[[gnu::always_inline]] inline void* plain_new(std::size_t size) {
  void* const slot = try_allocate(size);
  return slot != nullptr ? slot : plain_new_slowly(size);
}

/// The first argument picks the overload of the second.
template <typename Function>
bool differ(Function* own, std::type_identity_t<Function*> linked) {
  return own != linked;
}

/// The nothrow form of one throwing operator. Only the C++ library can catch what that throws.
template <typename... Alignment>
class NothrowNew {
 public:
  using Throwing = void* (*)(std::size_t, Alignment...);

  constexpr explicit NothrowNew(const char* symbol) : symbol_(symbol) {}

  void* operator()(Throwing throwing, bool is_replaced, std::size_t size, Alignment... alignment) {
    if (!is_replaced) {
      if (void* const block = try_new(size, alignment...)) return block;
    }
    if (!has_searched_.acquire()) {
      in_library_ = reinterpret_cast<Nothrow>(find_in_cxx_library(symbol_));
      has_searched_.release(true);
    }
    if (const Nothrow function = in_library_) return function(size, alignment..., std::nothrow_t{});
    return is_replaced ? throwing(size, alignment...) : nullptr;
  }

 private:
  using Nothrow = void* (*)(std::size_t, Alignment..., const std::nothrow_t&);

  const char* symbol_;
  Relaxed<Nothrow> in_library_;
  Relaxed<bool> has_searched_;
};

}  // namespace
}  // namespace ivarfit::nano

namespace nano = ivarfit::nano;
using std::align_val_t;
using std::nothrow_t;

// Operators under hidden names, which tell whether the program has replaced them.
extern "C" {

void* own_new(size_t size) { return nano::plain_new(size); }

void* own_aligned_new(size_t size, align_val_t alignment) {
  void* const block = nano::try_new(size, alignment);
  return block != nullptr ? block : nano::new_or_throw("_ZnwmSt11align_val_t", size, alignment);
}

void* own_array_new(size_t size) {
  if (nano::differ(own_new, operator new)) [[unlikely]] {
    return operator new(size);
  }
  return nano::plain_new(size);
}

void* own_aligned_array_new(size_t size, align_val_t alignment) { return operator new(size, alignment); }

void own_delete(void* pointer) noexcept { nano::deallocate(pointer); }

}  // extern "C"

namespace {

[[gnu::always_inline]] inline void call_plain_delete(void* pointer) noexcept {
  if (nano::differ(own_delete, operator delete)) [[unlikely]] {
    return operator delete(pointer);
  }
  nano::deallocate(pointer);
}

}  // namespace

#pragma GCC visibility push(default)

[[gnu::weak, gnu::alias("own_new")]] void* operator new(size_t size);
[[gnu::weak, gnu::alias("own_aligned_new")]] void* operator new(size_t size, align_val_t alignment);
[[gnu::weak, gnu::alias("own_array_new")]] void* operator new[](size_t size);
[[gnu::weak, gnu::alias("own_aligned_array_new")]] void* operator new[](size_t size, align_val_t alignment);

void* operator new(size_t size, const nothrow_t& /*tag*/) noexcept {
  static constinit nano::NothrowNew<> form("_ZnwmRKSt9nothrow_t");
  return form(operator new, nano::differ(own_new, operator new), size);
}

void* operator new[](size_t size, const nothrow_t& /*tag*/) noexcept {
  static constinit nano::NothrowNew<> form("_ZnamRKSt9nothrow_t");
  return form(operator new[],
              nano::differ(own_new, operator new) || nano::differ(own_array_new, operator new[]), size);
}

void* operator new(size_t size, align_val_t alignment, const nothrow_t& /*tag*/) noexcept {
  static constinit nano::NothrowNew<align_val_t> form("_ZnwmSt11align_val_tRKSt9nothrow_t");
  return form(operator new, nano::differ(own_aligned_new, operator new), size, alignment);
}

void* operator new[](size_t size, align_val_t alignment, const nothrow_t& /*tag*/) noexcept {
  static constinit nano::NothrowNew<align_val_t> form("_ZnamSt11align_val_tRKSt9nothrow_t");
  const bool is_replaced =
      nano::differ(own_aligned_new, operator new) || nano::differ(own_aligned_array_new, operator new[]);
  return form(operator new[], is_replaced, size, alignment);
}

[[gnu::weak, gnu::alias("own_delete")]] void operator delete(void* pointer) noexcept;
[[gnu::weak]] void operator delete(void* pointer, align_val_t /*alignment*/) noexcept {
  nano::deallocate(pointer);
}

void operator delete(void* pointer, size_t /*size*/) noexcept { call_plain_delete(pointer); }
void operator delete(void* pointer, const nothrow_t& /*tag*/) noexcept { operator delete(pointer); }
[[gnu::weak]] void operator delete[](void* pointer) noexcept { call_plain_delete(pointer); }
void operator delete[](void* pointer, size_t /*size*/) noexcept { operator delete[](pointer); }
void operator delete[](void* pointer, const nothrow_t& /*tag*/) noexcept { operator delete[](pointer); }

void operator delete(void* pointer, size_t /*size*/, align_val_t alignment) noexcept {
  operator delete(pointer, alignment);
}
void operator delete(void* pointer, align_val_t alignment, const nothrow_t& /*tag*/) noexcept {
  operator delete(pointer, alignment);
}
[[gnu::weak]] void operator delete[](void* pointer, align_val_t alignment) noexcept {
  operator delete(pointer, alignment);
}
void operator delete[](void* pointer, size_t /*size*/, align_val_t alignment) noexcept {
  operator delete[](pointer, alignment);
}
void operator delete[](void* pointer, align_val_t alignment, const nothrow_t& /*tag*/) noexcept {
  operator delete[](pointer, alignment);
}

#pragma GCC visibility pop
