#include "runtime/support/locks.h"

#include <pthread.h>

namespace ivarfit::runtime {
namespace {

template <typename Action>
void for_each_lock(Action action) {
  const auto in_order = [&](auto&... locks) { (action(locks), ...); };
  in_order(property_locks, association_locks, weak_locks, struct_locks, sync_table_locks, initialize_lock,
           metadata_lock, selector_lock, trampoline_lock, count_locks);
}

void lock_everything() {
  for_each_lock([](auto& lock) { lock.lock(); });
}

void unlock_everything() {
  for_each_lock([](auto& lock) { lock.unlock(); });
}

}  // namespace

void protect_locks_across_fork() { pthread_atfork(lock_everything, unlock_everything, unlock_everything); }

}  // namespace ivarfit::runtime
