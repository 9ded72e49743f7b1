// Autorelease pools, and the hand-off that lets a returned object skip them.
#include <objc/objc-internal.h>
#include <pthread.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "runtime/dispatch/lookup.h"
#include "runtime/dispatch/selectors.h"
#include "runtime/dispatch/send.h"
#include "runtime/objects/autorelease.h"
#include "runtime/objects/freed_objects.h"
#include "runtime/objects/side_counts.h"
#include "runtime/support/fatal.h"

namespace ivarfit::runtime {
namespace {

/// All of a thread's pools, in one stack. A null entry begins a pool, and its position is the pool's token.
/// It has no destructor, so that it stays usable while the thread's other destructors run.
class PoolStack {
 public:
  std::size_t push_pool() {
    add(nullptr);
    return size_;
  }

  void add(id object) {
    settle_returned_object();
    append(object);
  }

  void pop_pool(std::size_t token) {
    if (token == 0 || token > size_ || entries_[token - 1] != nullptr) {
      fatal("autorelease pool %#zx was already popped, or belongs to another thread", token);
    }
    drain_to(token - 1);
    if (capacity_ > first_capacity && size_ < capacity_ / 4) resize(std::max(first_capacity, 2 * size_));
  }

  /// Holds a reference on its way from a function to the caller at `return_address`.
  void offer(id object, const void* return_address) {
    // A stack that exists is drained when its thread exits, and the offer with it.
    if (entries_ == nullptr) grow();
    settle_returned_object();
    returned_object_ = object;
    returned_to_ = reinterpret_cast<std::uintptr_t>(return_address);
  }

  /// Whether the caller at `return_address` now owns the offered reference. Only the call that directly
  /// follows the return may take it: for any later one, someone else may be relying on the pool.
  bool claim(id object, const void* return_address) {
    if (object == returned_object_ &&
        reinterpret_cast<std::uintptr_t>(return_address) - returned_to_ <= longest_claim) {
      returned_object_ = nullptr;
      return true;
    }
    settle_returned_object();
    return false;
  }

  void print() {
    settle_returned_object();
    std::fprintf(stderr, "AUTORELEASE POOLS of this thread: %zu entries\n", size_);
    for (std::size_t index = 0; index < size_; ++index) {
      id object = entries_[index];
      if (object == nullptr) {
        std::fprintf(stderr, "  POOL %#zx\n", index + 1);
      } else {
        std::fprintf(stderr, "    %p  %s\n", static_cast<void*>(object), object_getClassName(object));
      }
    }
  }

 private:
  static constexpr std::size_t first_capacity = 512;
  /// The marker instruction and the call after it, in bytes.
  static constexpr std::uintptr_t longest_claim = 9;

  void append(id object) {
    if (size_ == capacity_) [[unlikely]] {
      grow();
    }
    entries_[size_++] = object;
  }

  /// An offer that nobody took becomes the autorelease that it stood for.
  void settle_returned_object() {
    if (returned_object_ != nullptr) [[unlikely]] {
      append(std::exchange(returned_object_, nullptr));
    }
  }

  /// A release can autorelease more objects, and move the stack.
  void drain_to(std::size_t size) {
    for (settle_returned_object(); size_ > size; settle_returned_object()) objc_release(entries_[--size_]);
  }

  [[gnu::noinline]] void grow() {
    if (entries_ == nullptr) pthread_setspecific(thread_exit_key(), this);
    resize(std::max(first_capacity, 2 * capacity_));
  }

  void resize(std::size_t capacity) {
    entries_ = static_cast<id*>(reallocarray(static_cast<void*>(entries_), capacity, sizeof(id)));
    if (entries_ == nullptr) fatal("no memory for an autorelease pool of %zu objects", capacity);
    capacity_ = capacity;
  }

  static pthread_key_t thread_exit_key() {
    static const pthread_key_t key = [] {
      pthread_key_t created{};
      pthread_key_create(&created, [](void* stack) { static_cast<PoolStack*>(stack)->finish_thread(); });
      return created;
    }();
    return key;
  }

  void finish_thread() {
    drain_to(0);
    std::free(static_cast<void*>(entries_));
    *this = {};
  }

  id* entries_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  id returned_object_ = nullptr;
  std::uintptr_t returned_to_ = 0;
};

constinit thread_local PoolStack pools;

/// ARC puts a marker instruction between a call and the claim of its result.
bool caller_will_claim(const void* return_address) {
#ifdef __x86_64__
  constexpr unsigned char marker[] = {0x48, 0x89, 0xc7};  // mov %rax, %rdi
#else
  constexpr unsigned char marker[] = {0xfd, 0x03, 0x1d, 0xaa};  // mov x29, x29
#endif
  return std::memcmp(return_address, marker, sizeof(marker)) == 0;
}

[[gnu::noinline]] bool drop_reference_slowly(id object) {
  const Isa isa = load_isa(object);
  if (!isa.is_packed()) check_not_freed(object, "over-release");
  if (may_be_in_side_table(object, UINT64_MAX) && _objc_rootIsDeallocating(object)) {
    release_with_side_table(object);
    return true;
  }
  // A class that keeps its own count answers for itself.
  return !isa.cls()->has(class_flag::default_counting) && implements(isa.cls(), selectors.is_deallocating) &&
         send<BOOL>(object, selectors.is_deallocating);
}

/// A deallocating object will be gone before any pool ends, so its reference is given up at once.
[[gnu::always_inline]] inline bool drop_reference_if_deallocating(id object) {
  const Isa isa = load_untagged_isa(object);
  if (isa.is_packed() && isa.inline_count() != 0 && isa.cls()->has(class_flag::default_counting)) [[likely]] {
    return false;
  }
  return drop_reference_slowly(object);
}

/// What -autorelease does. Code without ARC returns an object by a jump to it, so it too can hand off.
[[gnu::always_inline]] inline id pool_or_offer(id object, const void* return_address) {
  if (drop_reference_if_deallocating(object)) return object;
  if (caller_will_claim(return_address)) {
    pools.offer(object, return_address);
  } else {
    pools.add(object);
  }
  return object;
}

[[gnu::always_inline]] inline id autorelease(id object, const void* return_address) {
  if (is_nil_or_tagged(object)) return object;
  const Isa isa = load_untagged_isa(object);
  if (!isa.is_packed()) check_not_freed(object, "over-release");
  if (!isa.cls()->has(class_flag::default_counting)) return send(object, selectors.autorelease);
  return pool_or_offer(object, return_address);
}

}  // namespace

id autorelease_returned(id object, const void* return_address) {
  if (is_nil_or_tagged(object)) return object;
  return caller_will_claim(return_address) ? pool_or_offer(object, return_address)
                                           : autorelease(object, return_address);
}

}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

void* objc_autoreleasePoolPush() { return reinterpret_cast<void*>(pools.push_pool()); }

void objc_autoreleasePoolPop(void* token) { pools.pop_pool(reinterpret_cast<std::uintptr_t>(token)); }

void _objc_autoreleasePoolPrint() { pools.print(); }

id _objc_rootAutorelease(id object) {
  return is_nil_or_tagged(object) ? object : pool_or_offer(object, __builtin_return_address(0));
}

id objc_autorelease(id object) { return autorelease(object, __builtin_return_address(0)); }

id objc_retainAutorelease(id object) { return objc_autorelease(objc_retain(object)); }

id objc_autoreleaseReturnValue(id object) {
  return autorelease_returned(object, __builtin_return_address(0));
}

id objc_retainAutoreleaseReturnValue(id object) {
  return autorelease_returned(objc_retain(object), __builtin_return_address(0));
}

id objc_retainAutoreleasedReturnValue(id object) {
  return pools.claim(object, __builtin_return_address(0)) ? object : objc_retain(object);
}

id objc_unsafeClaimAutoreleasedReturnValue(id object) {
  if (pools.claim(object, __builtin_return_address(0))) objc_release(object);
  return object;
}
