#pragma once

#include <pthread.h>

#include "malloc/relaxed.h"

namespace ivarfit::nano {

/// A mutex that can be held across fork. Other libraries' fork handlers run in that time and may allocate,
/// so the forking thread passes through the locks that it holds.
///
/// Order: the zone list, the heap list, a thread's or zone's heap, the orphans' heap, the block store.
class Lock {
 public:
  void lock() {
    if (!is_mine_for_fork()) pthread_mutex_lock(&mutex_);
  }
  void unlock() {
    if (!is_mine_for_fork()) pthread_mutex_unlock(&mutex_);
  }

  void lock_for_fork() {
    pthread_mutex_lock(&mutex_);
    forking_thread_ = pthread_self();
  }
  void unlock_after_fork() {
    if (!is_mine_for_fork()) return;
    forking_thread_ = pthread_t{};
    pthread_mutex_unlock(&mutex_);
  }

 private:
  bool is_mine_for_fork() const {
    const pthread_t thread = forking_thread_;
    return thread != pthread_t{} && pthread_equal(thread, pthread_self()) != 0;
  }

  pthread_mutex_t mutex_ = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
  Relaxed<pthread_t> forking_thread_;
};

}  // namespace ivarfit::nano
