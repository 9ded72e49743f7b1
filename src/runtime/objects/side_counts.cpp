#include "runtime/objects/side_counts.h"

#include <algorithm>
#include <utility>

#include "runtime/support/fatal.h"
#include "runtime/support/immortal.h"
#include "runtime/support/side_table.h"

namespace ivarfit::runtime {
namespace {

struct SideCount {
  /// For a packed isa, the references beyond the inline count. For a raw one, those beyond the first.
  /// During deallocation, the retains that await their releases.
  std::uint64_t extra = 0;
  /// Only for a raw isa.
  bool deallocating = false;
};

SideTable<SideCount>& side_counts() {
  static Immortal<SideTable<SideCount>> table;
  return *table;
}

constexpr std::uint64_t half_count = sizing::half_inline_count(isa_layout);

// The rest run under the object's count lock. It freezes the table and has_sidetable_rc, but other threads'
// fast paths still move the inline count between 1 and its largest value.

bool retain_raw(id object, WhenDeallocating policy) {
  mark_in_side_table(object, 0);
  SideCount& count = side_counts()[object];
  if (count.deallocating && policy == WhenDeallocating::fail) return false;
  ++count.extra;
  return true;
}

bool release_raw(id object) {
  mark_in_side_table(object, 0);
  SideCount& count = side_counts()[object];
  if (count.extra != 0) {
    --count.extra;
    return false;
  }
  return !std::exchange(count.deallocating, true);
}

void release_while_deallocating(id object) {
  SideCount* count = side_counts().find(object);
  if (count != nullptr && --count->extra == 0) side_counts().erase(object);
}

/// Releases the last inline reference, and refills the isa from the table.
bool try_borrow(id object, Isa& isa) {
  SideCount& count = side_counts()[object];
  const std::uint64_t borrowed = std::min(count.extra, half_count);
  const Isa refilled =
      isa.with_count(borrowed).without(borrowed == count.extra ? isa_layout.has_sidetable_rc : 0);
  if (!replace_isa(object, isa, refilled, std::memory_order_release)) return false;
  count.extra -= borrowed;
  if (count.extra == 0) side_counts().erase(object);
  return true;
}

}  // namespace

bool retain_with_side_table(id object, WhenDeallocating policy) {
  const std::lock_guard lock(count_locks[object]);
  Isa isa = load_isa(object);
  if (!isa.is_packed()) return retain_raw(object, policy);
  while (!isa.is_deallocating()) {
    if (isa.inline_count() < Isa::largest_inline_count) {
      if (replace_isa(object, isa, {isa.bits + Isa::one_reference})) return true;
    } else if (replace_isa(object, isa, isa.with_count(half_count).with(isa_layout.has_sidetable_rc))) {
      side_counts()[object].extra += half_count;
      return true;
    }
  }
  if (policy == WhenDeallocating::fail) return false;
  mark_in_side_table(object, isa_layout.weakly_referenced);
  ++side_counts()[object].extra;
  return true;
}

bool release_with_side_table(id object) {
  const std::lock_guard lock(count_locks[object]);
  Isa isa = load_isa(object);
  if (!isa.is_packed()) return release_raw(object);
  while (!isa.is_deallocating()) {
    if (isa.inline_count() == 1 && isa.has_any(isa_layout.has_sidetable_rc)) {
      if (try_borrow(object, isa)) return false;
    } else if (const Isa released{isa.bits - Isa::one_reference};
               replace_isa(object, isa, released, std::memory_order_acq_rel)) {
      return released.is_deallocating();
    }
  }
  release_while_deallocating(object);
  return false;
}

std::uint64_t count_with_side_table(id object) {
  const std::lock_guard lock(count_locks[object]);
  const Isa isa = load_isa(object);
  const SideCount* found = side_counts().find(object);
  const SideCount count = found == nullptr ? SideCount{} : *found;
  if (isa.is_packed()) return isa.is_deallocating() ? 0 : isa.inline_count() + count.extra;
  return count.deallocating ? 0 : 1 + count.extra;
}

void erase_side_count(id object) {
  const std::lock_guard lock(count_locks[object]);
  const SideCount* count = side_counts().find(object);
  if (count == nullptr) return;
  const Isa isa = load_isa(object);
  if (count->extra != 0 && (isa.is_packed() ? isa.is_deallocating() : count->deallocating)) {
    warn(
        "%s %p was retained during its -dealloc and not released; whatever holds it now points at freed "
        "memory",
        isa.cls()->name(), static_cast<void*>(object));
  }
  side_counts().erase(object);
}

}  // namespace ivarfit::runtime
