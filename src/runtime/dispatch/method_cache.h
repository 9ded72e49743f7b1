#pragma once

#include <objc/message.h>

#include <atomic>
#include <cstdint>
#include <optional>

#include "runtime/classes/class.h"

// Each class caches its lookups in an open-addressed table that objc_msgSend reads with no lock.
//
// Two rules make that safe. A bucket belongs to one selector for life: invalidating it only marks its key,
// so a reader that has matched a key can never load another selector's implementation. And a table that
// is outgrown is kept, in case a reader is still in it; since tables double, all the old ones together are
// smaller than the current one.
namespace ivarfit::runtime {

struct CacheBucket {
  /// Zero, or a selector. objc_msgSend matches only one with no mark in its low bits.
  std::atomic<std::uintptr_t> key;
  std::atomic<IMP> imp;
};

/// The buckets follow this header. The assembly knows its layout.
struct MethodCache {
  /// The byte offset of the last bucket.
  std::uint32_t mask;
  std::uint32_t occupied;
  MethodCache* outgrown;
};

/// What every class starts with.
MethodCache* empty_cache();

/// A null IMP means that the class is known to have no such method. Needs no lock.
std::optional<IMP> cached_lookup(Class cls, SEL selector);

/// What to call to send a message: the method if the first probe finds it, and otherwise objc_msgSend.
/// A jump from a site of its own is predicted better than the one jump that all sends share.
[[gnu::always_inline]] inline IMP likely_implementation(Class cls, SEL selector) {
  MethodCache* cache = cls->cache.load(std::memory_order_acquire);
  const auto key = reinterpret_cast<std::uintptr_t>(selector);
  const auto* bucket =
      reinterpret_cast<CacheBucket*>(reinterpret_cast<char*>(cache + 1) + (key & cache->mask));
  return bucket->key.load(std::memory_order_acquire) == key ? bucket->imp.load(std::memory_order_relaxed)
                                                            : objc_msgSend;
}

// The caller of these holds metadata_lock.
void cache_lookup(Class cls, SEL selector, IMP imp);
/// With a null selector, invalidates everything.
void invalidate_cache(Class cls, SEL selector);
void free_caches(Class cls);

}  // namespace ivarfit::runtime
