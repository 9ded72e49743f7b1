#pragma once

#include "malloc/heap.h"
#include "malloc/list.h"

// The life of every heap: a thread's from first use to exit, a zone's, and all of them across fork.
namespace ivarfit::nano {

/// The calling thread's heap. Before the thread needs one and after it has exited, this is a heap with no
/// blocks. It is one word of initial-exec storage: the default model would cost more than an allocation.
extern "C" [[gnu::visibility("default"),
             gnu::tls_model("initial-exec")]] constinit thread_local Heap* ivarfit_private_thread_heap;

extern Account default_account;
extern Heap orphan_heap;

/// The calling thread's heap if it has one, or null.
Heap* existing_thread_heap();
/// Makes one if needed. Null for a thread that is exiting, or if memory is exhausted.
Heap* thread_heap();
/// For a free: a thread gets a heap, and so an outbox, only after many.
Heap* thread_heap_if_worthwhile();

Heap* create_zone_heap(Account& account);
void destroy_zone_heap(Heap& heap);

/// In the child of a fork, makes orphans of the other threads' blocks. The caller holds no lock.
void reclaim_lost_heaps();

/// Releases the empty blocks that can be reached from this thread, then returns free memory to the system
/// until `goal` bytes have gone, or all. Gives the bytes that went. The caller holds no lock.
std::size_t relieve_pressure(std::size_t goal);

/// Guards the zones' records and their list. It is here so that fork can take it.
Lock& zone_list_lock();

/// Stops every slow path, so that no block changes hands or state. Fast paths go on.
class AllHeapsLocked {
 public:
  AllHeapsLocked();
  AllHeapsLocked(const AllHeapsLocked&) = delete;
  AllHeapsLocked& operator=(const AllHeapsLocked&) = delete;
  ~AllHeapsLocked();

  /// A null account means all.
  void for_each_heap(const Account* account, auto visit) const {
    const auto visit_if_wanted = [&](const Heap& heap) {
      if (account == nullptr || heap.account == account) visit(heap);
    };
    heaps_.for_each(visit_if_wanted);
    visit_if_wanted(orphan_heap);
  }

  void for_each_account(const Account* account, auto visit) const {
    // A created zone has one heap, and the default zone has one heap of orphans.
    for_each_heap(account, [&](const Heap& heap) {
      if (heap.kind == HeapKind::zone || heap.kind == HeapKind::orphans) visit(*heap.account);
    });
  }

  void for_each_block(const Account* account, auto visit) const {
    for_each_heap(account, [&](const Heap& heap) { heap.for_each_block(visit); });
  }

 private:
  const List<Heap>& heaps_;
};

}  // namespace ivarfit::nano
