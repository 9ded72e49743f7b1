// Retain and release. The count lives in the isa, and one compare-and-swap changes it.
#include <objc/objc-internal.h>
#include <sys/single_threaded.h>

#include <utility>

#include "runtime/dispatch/method_cache.h"
#include "runtime/dispatch/selectors.h"
#include "runtime/dispatch/send.h"
#include "runtime/objects/freed_objects.h"
#include "runtime/objects/side_counts.h"

namespace ivarfit::runtime {
namespace {

/// A locked instruction costs more than all the rest of a retain, and with one thread it buys nothing.
[[gnu::always_inline]] inline bool change_count(id object, Isa& expected, Isa desired,
                                                std::memory_order order) {
  if (__libc_single_threaded != 0) {
    store_isa(object, desired);
    return true;
  }
  return replace_isa(object, expected, desired, order);
}

/// False if the inline count is full, or the object is deallocating. `isa` is packed.
[[gnu::always_inline]] inline bool try_retain_inline(id object, Isa isa) {
  while (isa.inline_count() - 1 < Isa::largest_inline_count - 1) [[likely]] {
    if (change_count(object, isa, {isa.bits + Isa::one_reference}, std::memory_order_relaxed)) [[likely]] {
      return true;
    }
  }
  return false;
}

/// False if this is the last inline reference, or there is none. `isa` is packed, and is kept up to date.
[[gnu::always_inline]] inline bool try_release_shared(id object, Isa& isa) {
  while (isa.inline_count() > 1) {
    if (change_count(object, isa, {isa.bits - Isa::one_reference}, std::memory_order_release)) [[likely]] {
      return true;
    }
  }
  return false;
}

/// Whether that was the last reference.
[[gnu::always_inline]] inline bool release_was_last(id object, Isa isa) {
  if (!isa.is_packed()) return release_with_side_table(object);
  while (!try_release_shared(object, isa)) {
    if (isa.inline_count() == 0 || isa.has_any(isa_layout.has_sidetable_rc)) [[unlikely]] {
      return release_with_side_table(object);
    }
    if (change_count(object, isa, isa.with_count(0), std::memory_order_acq_rel)) return true;
  }
  return false;
}

[[gnu::always_inline]] inline void dealloc(id object, Class cls) {
  if (cls->has(class_flag::default_dealloc)) return _objc_rootDealloc(object);
  call<void>(likely_implementation(cls, selectors.dealloc), object, selectors.dealloc);
}

[[gnu::noinline]] void release_and_dealloc(id object, Isa isa) {
  if (release_was_last(object, isa)) dealloc(object, class_of(object));
}

[[gnu::noinline]] id retain_slowly(id object) {
  if (!load_isa(object).is_packed()) check_not_freed(object, "retain");
  if (!class_of(object)->has(class_flag::default_counting)) return send(object, selectors.retain);
  retain_with_side_table(object, WhenDeallocating::retain_anyway);
  return object;
}

[[gnu::noinline]] void release_raw_object(id object) {
  check_not_freed(object, "over-release");
  if (!class_of(object)->has(class_flag::default_counting)) return send<void>(object, selectors.release);
  _objc_rootRelease(object);
}

constexpr std::uint64_t sharing_bits =
    isa_layout.extra_rc | isa_layout.has_sidetable_rc | isa_layout.weakly_referenced | isa_layout.has_assoc;

}  // namespace
}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

id objc_retain(id object) {
  if (is_nil_or_tagged(object)) [[unlikely]] {
    return object;
  }
  const Isa isa = load_untagged_isa(object);
  if (isa.is_packed() && isa.cls()->has(class_flag::default_counting) && try_retain_inline(object, isa))
      [[likely]] {
    return object;
  }
  return retain_slowly(object);
}

void objc_release(id object) {
  if (is_nil_or_tagged(object)) [[unlikely]] {
    return;
  }
  Isa isa = load_untagged_isa(object, std::memory_order_acquire);
  if (!isa.is_packed()) [[unlikely]] {
    return release_raw_object(object);
  }
  Class cls = isa.cls();
  const std::uint32_t flags = cls->flags.load(std::memory_order_relaxed);
  if ((flags & class_flag::default_counting) == 0) [[unlikely]] {
    return send<void>(object, selectors.release);
  }
  if ((isa.bits & sharing_bits) == Isa::one_reference) {
    // The only reference, and no weak one to revive it. If none of the program's code runs as it goes, no
    // other thread can rightly be looking at the object, so its count need never reach zero.
    if ((flags & class_flag::plain_dealloc) != 0) return free_object(object, cls);
    if (change_count(object, isa, isa.with_count(0), std::memory_order_acq_rel)) return dealloc(object, cls);
  }
  if (!try_release_shared(object, isa)) release_and_dealloc(object, isa);
}

void objc_storeStrong(id* location, id object) {
  if (*location == object) return;
  objc_retain(object);
  objc_release(std::exchange(*location, object));
}

id _objc_rootRetain(id object) {
  if (is_tagged(object)) return object;
  const Isa isa = load_isa(object);
  if (!isa.is_packed() || !try_retain_inline(object, isa)) {
    retain_with_side_table(object, WhenDeallocating::retain_anyway);
  }
  return object;
}

bool _objc_rootTryRetain(id object) {
  if (is_tagged(object)) return true;
  const Isa isa = load_isa(object);
  return (isa.is_packed() && try_retain_inline(object, isa)) ||
         retain_with_side_table(object, WhenDeallocating::fail);
}

void _objc_rootRelease(id object) {
  if (!is_tagged(object)) release_and_dealloc(object, load_isa(object));
}

bool _objc_rootReleaseWasZero(id object) {
  return !is_tagged(object) && release_was_last(object, load_isa(object));
}

uintptr_t _objc_rootRetainCount(id object) {
  if (is_tagged(object)) return INTPTR_MAX;
  const Isa isa = load_isa(object);
  if (isa.is_packed() && !isa.has_any(isa_layout.has_sidetable_rc)) return isa.inline_count();
  return count_with_side_table(object);
}

bool _objc_rootIsDeallocating(id object) { return _objc_rootRetainCount(object) == 0; }
