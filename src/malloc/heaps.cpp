#include "malloc/heaps.h"

#include <pthread.h>

#include <mutex>

#include "malloc/block_store.h"
#include "malloc/pool.h"

namespace ivarfit::nano {
namespace {

constinit Heap no_heap;

constinit Lock zones_lock;
constinit Lock heaps_lock;
constinit List<Heap> live_heaps;
constinit std::size_t thread_heap_count = 0;
constinit Pool<Heap> heap_records;
constinit Relaxed<bool> has_lost_heaps;

constinit pthread_key_t exit_key;
constinit bool has_exit_key = false;

struct ThreadState {
  bool has_exited;
  std::uint8_t frees_without_heap;
};
[[gnu::tls_model("initial-exec")]] constinit thread_local ThreadState thread_state{};

Heap* create_heap(HeapKind kind, Account& account) {
  const std::lock_guard guard(heaps_lock);
  Heap* const heap = heap_records.take();
  if (heap == nullptr) return nullptr;
  heap->kind = kind;
  heap->account = &account;
  // What a few threads keep for themselves is not worth any of their time.
  constexpr std::size_t few_threads = 8;
  constexpr std::uint8_t hand_backs = 32;
  const bool is_one_of_many = kind == HeapKind::thread && ++thread_heap_count > few_threads;
  heap->usage.fill({.hand_backs_left = is_one_of_many ? hand_backs : std::uint8_t{0}});
  live_heaps.push_back(*heap);
  return heap;
}

// The caller of the next three holds heaps_lock.

void for_each_locked(auto visit) {
  const auto visit_locked = [&](Heap& heap) {
    LockedHeap locked(heap);
    visit(locked);
  };
  live_heaps.for_each(visit_locked);
  visit_locked(orphan_heap);
}

void recycle(Heap& heap) {
  live_heaps.remove(heap);
  // Called from another library's fork handler, this is the last chance to drop the lock.
  heap.lock.unlock_after_fork();
  heap_records.give_back(heap);
}

void dissolve(Heap& heap) {
  heap.outbox.flush();
  // Done apart, so that these blocks are checked and released without the orphans' lock.
  LockedHeap(heap).hand_back_empty_current_blocks();
  {
    LockedHeap locked(heap);
    LockedHeap orphans(orphan_heap);
    locked.move_all_blocks_to(orphans);
  }
  --thread_heap_count;
  recycle(heap);
}

void on_thread_exit(void* heap) {
  // Later destructors, and the C library itself, still allocate and free. They use the orphans' heap.
  thread_state.has_exited = true;
  ivarfit_private_thread_heap = &no_heap;
  const std::lock_guard guard(heaps_lock);
  dissolve(*static_cast<Heap*>(heap));
}

void create_exit_key() { has_exit_key = pthread_key_create(&exit_key, on_thread_exit) == 0; }

void before_fork() {
  zones_lock.lock_for_fork();
  heaps_lock.lock_for_fork();
  live_heaps.for_each([](Heap& heap) { heap.lock.lock_for_fork(); });
  orphan_heap.lock.lock_for_fork();
  block_store::lock().lock_for_fork();
}

void after_fork() {
  block_store::lock().unlock_after_fork();
  orphan_heap.lock.unlock_after_fork();
  live_heaps.for_each([](Heap& heap) { heap.lock.unlock_after_fork(); });
  heaps_lock.unlock_after_fork();
  zones_lock.unlock_after_fork();
}

void after_fork_in_child() {
  after_fork();
  // Most children only call exec, so the work is left to the first that needs memory.
  live_heaps.for_each([](Heap& heap) {
    if (heap.kind != HeapKind::thread || &heap == ivarfit_private_thread_heap) return;
    heap.kind = HeapKind::lost;
    has_lost_heaps = true;
  });
}

[[gnu::constructor(101)]] void register_fork_handlers() {
  pthread_atfork(before_fork, after_fork, after_fork_in_child);
}

}  // namespace

constinit thread_local Heap* ivarfit_private_thread_heap = &no_heap;
constinit Account default_account;
constinit Heap orphan_heap(HeapKind::orphans, default_account);

Heap* existing_thread_heap() {
  return ivarfit_private_thread_heap != &no_heap ? ivarfit_private_thread_heap : nullptr;
}

Heap* thread_heap() {
  if (Heap* const heap = existing_thread_heap()) return heap;
  if (thread_state.has_exited) return nullptr;
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, create_exit_key);
  Heap* const heap = has_exit_key ? create_heap(HeapKind::thread, default_account) : nullptr;
  if (heap == nullptr) return nullptr;
  // In this order, since pthread_setspecific may allocate.
  ivarfit_private_thread_heap = heap;
  pthread_setspecific(exit_key, heap);
  return heap;
}

Heap* thread_heap_if_worthwhile() {
  // The C library frees a few blocks after a thread's destructors have run. A heap made then would leak.
  constexpr std::uint8_t many = 64;
  if (thread_state.frees_without_heap == many) return thread_heap();
  Heap* const heap = existing_thread_heap();
  if (heap == nullptr) ++thread_state.frees_without_heap;
  return heap;
}

Heap* create_zone_heap(Account& account) { return create_heap(HeapKind::zone, account); }

void destroy_zone_heap(Heap& heap) {
  const std::lock_guard guard(heaps_lock);
  LockedHeap(heap).discard_all_blocks();
  recycle(heap);
}

void reclaim_lost_heaps() {
  if (!has_lost_heaps) return;
  const std::lock_guard guard(heaps_lock);
  has_lost_heaps = false;
  for_each_locked([](LockedHeap& locked) {
    locked.heap().for_each_block([](Block& block) { block.survived_fork = true; });
  });
  live_heaps.for_each([](Heap& heap) {
    if (heap.kind == HeapKind::lost) dissolve(heap);
  });
}

std::size_t relieve_pressure(std::size_t goal) {
  reclaim_lost_heaps();
  Heap* const own = existing_thread_heap();
  if (own != nullptr) own->outbox.flush();
  {
    const std::lock_guard guard(heaps_lock);
    for_each_locked([own](LockedHeap& locked) {
      locked.release_overlooked_blocks();
      const Heap& heap = locked.heap();
      if (&heap == own || heap.kind != HeapKind::thread) locked.release_empty_current_blocks();
    });
  }
  return block_store::purge(goal);
}

Lock& zone_list_lock() { return zones_lock; }

AllHeapsLocked::AllHeapsLocked() : heaps_(live_heaps) {
  heaps_lock.lock();
  heaps_.for_each([](Heap& heap) { heap.lock.lock(); });
  orphan_heap.lock.lock();
}

AllHeapsLocked::~AllHeapsLocked() {
  orphan_heap.lock.unlock();
  heaps_.for_each([](Heap& heap) { heap.lock.unlock(); });
  heaps_lock.unlock();
}

}  // namespace ivarfit::nano
