#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <mutex>

// Every lock that must survive fork(), in the order in which they may be taken.
namespace ivarfit::runtime {

inline constexpr std::size_t stripe_count = 64;

inline std::size_t stripe_of(const void* address) {
  const auto bits = reinterpret_cast<std::uintptr_t>(address);
  return ((bits >> 4) ^ (bits >> 10)) % stripe_count;
}

/// Locks chosen by address, so that threads working on unrelated objects seldom meet.
class StripedLock {
 public:
  template <typename Pointee>
  std::mutex& operator[](Pointee* address) {
    return stripes_[stripe_of(static_cast<const void*>(address))].mutex;
  }

  void lock() {
    for (Stripe& stripe : stripes_) stripe.mutex.lock();
  }

  void unlock() {
    for (Stripe& stripe : stripes_) stripe.mutex.unlock();
  }

 private:
  struct alignas(64) Stripe {
    std::mutex mutex;
  };
  std::array<Stripe, stripe_count> stripes_{};
};

/// Holds two stripes of one StripedLock, which may be the same stripe.
class StripePairGuard {
 public:
  StripePairGuard(std::mutex& one, std::mutex& other) : first_(&one < &other ? one : other) {
    if (&one != &other) second_ = std::unique_lock(&one < &other ? other : one);
  }

 private:
  std::lock_guard<std::mutex> first_;
  std::unique_lock<std::mutex> second_;
};

// A class's own -retain or -retainWeakReference may run under these three.
inline constinit StripedLock property_locks;
inline constinit StripedLock association_locks;
inline constinit StripedLock weak_locks;

// No code but the runtime's runs under these.
inline constinit StripedLock struct_locks;
inline constinit StripedLock sync_table_locks;
inline constinit std::mutex initialize_lock;
/// Guards all class and protocol metadata, and every write to a method cache.
inline constinit std::mutex metadata_lock;
inline constinit std::mutex selector_lock;
inline constinit std::mutex trampoline_lock;
inline constinit StripedLock count_locks;

/// Makes fork() take every lock first, so that the child inherits none in mid-use.
void protect_locks_across_fork();

}  // namespace ivarfit::runtime
