// @synchronized. An object has a lock only while some thread holds it or waits for it.
#include "runtime/language/synchronized.h"

#include <objc/objc-sync.h>

#include <atomic>
#include <thread>

#include "runtime/support/immortal.h"
#include "runtime/support/side_table.h"

namespace ivarfit::runtime {
namespace {

struct Monitor {
  std::mutex mutex;
  std::atomic<std::thread::id> owner;
  /// The owner's count of unmatched entries.
  std::size_t depth = 0;
  /// Entries by all threads, waiting or not. Guarded by the table's lock.
  std::size_t users = 0;
};

SideTable<Monitor>& monitors() {
  static Immortal<SideTable<Monitor>> table;
  return *table;
}

Monitor& use_monitor(id object) {
  const std::lock_guard lock(sync_table_locks[object]);
  Monitor& monitor = monitors()[object];
  ++monitor.users;
  return monitor;
}

}  // namespace

void abandon_other_threads_monitors() {
  monitors().erase_if([](Monitor& monitor) {
    monitor.users = monitor.depth;
    return monitor.owner.load() != std::this_thread::get_id();
  });
}

}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

int objc_sync_enter(id object) {
  if (object == nullptr) return OBJC_SYNC_SUCCESS;
  Monitor& monitor = use_monitor(object);
  if (monitor.owner.load(std::memory_order_relaxed) != std::this_thread::get_id()) {
    monitor.mutex.lock();
    monitor.owner.store(std::this_thread::get_id(), std::memory_order_relaxed);
  }
  ++monitor.depth;
  return OBJC_SYNC_SUCCESS;
}

int objc_sync_exit(id object) {
  if (object == nullptr) return OBJC_SYNC_SUCCESS;
  const std::lock_guard lock(sync_table_locks[object]);
  Monitor* monitor = monitors().find(object);
  if (monitor == nullptr || monitor->owner.load(std::memory_order_relaxed) != std::this_thread::get_id()) {
    return OBJC_SYNC_NOT_OWNING_THREAD_ERROR;
  }
  if (--monitor->depth == 0) {
    monitor->owner.store({}, std::memory_order_relaxed);
    monitor->mutex.unlock();
  }
  if (--monitor->users == 0) monitors().erase(object);
  return OBJC_SYNC_SUCCESS;
}
