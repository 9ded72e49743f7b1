#pragma once

#include <atomic>

namespace ivarfit::nano {

/// A value with one writer at a time, which other threads may read. It compiles to plain loads and stores.
template <typename T>
class Relaxed {
 public:
  constexpr Relaxed() = default;
  constexpr Relaxed(T value) : value_(value) {}

  operator T() const { return value_.load(std::memory_order_relaxed); }
  Relaxed& operator=(T value) {
    value_.store(value, std::memory_order_relaxed);
    return *this;
  }

  T acquire() const { return value_.load(std::memory_order_acquire); }
  void release(T value) { value_.store(value, std::memory_order_release); }

 private:
  std::atomic<T> value_{};
};

/// fork can stop another thread between any two stores. This keeps them in the order written, at no cost.
inline void keep_store_order() { std::atomic_signal_fence(std::memory_order_seq_cst); }

}  // namespace ivarfit::nano
