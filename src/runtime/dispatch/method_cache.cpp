#include "runtime/dispatch/method_cache.h"

#include <cstdlib>
#include <span>
#include <utility>

#include "runtime/dispatch/selectors.h"

namespace ivarfit::runtime {

struct EmptyCache {
  MethodCache header;
  CacheBucket only_bucket;
};

/// The compiler points every class at this symbol.
[[gnu::visibility("default")]] constinit EmptyCache shared_empty_cache asm("_objc_empty_cache"){};

namespace {

static_assert(sizeof(MethodCache) == 16 && sizeof(CacheBucket) == selector_alignment);

constexpr std::uintptr_t stale_mark = 1;
constexpr std::uintptr_t missing_mark = 2;
constexpr std::uintptr_t key_marks = stale_mark | missing_mark;
constexpr std::size_t smallest_capacity = 16;

std::span<CacheBucket> buckets_of(MethodCache* cache) {
  return {reinterpret_cast<CacheBucket*>(cache + 1), cache->mask / sizeof(CacheBucket) + 1};
}

struct Probe {
  CacheBucket& bucket;
  std::uintptr_t key;
};

/// The selector's bucket, or the empty one where it would go.
Probe probe(MethodCache* cache, std::uintptr_t selector) {
  for (std::uintptr_t offset = selector;; offset += sizeof(CacheBucket)) {
    CacheBucket& bucket = buckets_of(cache)[(offset & cache->mask) / sizeof(CacheBucket)];
    const std::uintptr_t key = bucket.key.load(std::memory_order_acquire);
    if (key == 0 || (key & ~key_marks) == selector) return {bucket, key};
  }
}

void fill(MethodCache* cache, std::uintptr_t key, IMP imp) {
  const auto [bucket, previous_key] = probe(cache, key & ~key_marks);
  if (previous_key == 0) ++cache->occupied;
  // A reader may have matched the key before it went stale, so the bucket must always hold something to call.
  if (imp != nullptr) bucket.imp.store(imp, std::memory_order_release);
  bucket.key.store(key, std::memory_order_release);
}

/// Null if there is no memory, and then lookups go uncached.
MethodCache* grown(MethodCache* cache) {
  const std::size_t capacity = std::max(smallest_capacity, 2 * buckets_of(cache).size());
  auto* larger =
      static_cast<MethodCache*>(std::calloc(1, sizeof(MethodCache) + capacity * sizeof(CacheBucket)));
  if (larger == nullptr) return nullptr;
  larger->mask = static_cast<std::uint32_t>((capacity - 1) * sizeof(CacheBucket));
  larger->outgrown = cache;
  for (const CacheBucket& bucket : buckets_of(cache)) {
    const std::uintptr_t key = bucket.key;
    if (key != 0 && (key & stale_mark) == 0) fill(larger, key, bucket.imp);
  }
  return larger;
}

}  // namespace

MethodCache* empty_cache() { return &shared_empty_cache.header; }

std::optional<IMP> cached_lookup(Class cls, SEL selector) {
  const auto [bucket, key] =
      probe(cls->cache.load(std::memory_order_acquire), reinterpret_cast<std::uintptr_t>(selector));
  if (key == 0 || (key & stale_mark) != 0) return std::nullopt;
  return (key & missing_mark) != 0 ? nullptr : bucket.imp.load(std::memory_order_acquire);
}

void cache_lookup(Class cls, SEL selector, IMP imp) {
  const auto key = reinterpret_cast<std::uintptr_t>(selector);
  // Anything else is a plain string, from an image that was never registered.
  if (key == 0 || key % selector_alignment != 0) return;

  MethodCache* cache = cls->cache;
  // At most half full, so that nearly every send hits at the first probe.
  if (2 * (std::size_t{cache->occupied} + 1) > buckets_of(cache).size()) {
    cache = grown(cache);
    if (cache == nullptr) return;
    cls->cache.store(cache, std::memory_order_release);
  }
  fill(cache, imp == nullptr ? key | missing_mark : key, imp);
}

void invalidate_cache(Class cls, SEL selector) {
  const auto invalidate = [](CacheBucket& bucket) {
    if (bucket.key != 0) bucket.key |= stale_mark;
  };
  if (selector == nullptr) {
    std::ranges::for_each(buckets_of(cls->cache), invalidate);
  } else {
    invalidate(probe(cls->cache, reinterpret_cast<std::uintptr_t>(selector)).bucket);
  }
}

void free_caches(Class cls) {
  MethodCache* cache = cls->cache.exchange(empty_cache());
  while (cache != empty_cache()) std::free(std::exchange(cache, cache->outgrown));
}

}  // namespace ivarfit::runtime
