// From +alloc to a zeroed block with an isa and constructed ivars.
#include <malloc/malloc.h>
#include <objc/objc-internal.h>

#include "malloc/fast_path.h"
#include "runtime/dispatch/method_cache.h"
#include "runtime/dispatch/selectors.h"
#include "runtime/dispatch/send.h"
#include "runtime/inspect/trace.h"
#include "runtime/objects/cxx_ivars.h"
#include "runtime/objects/isa.h"
#include "runtime/support/fatal.h"

namespace ivarfit::runtime {
namespace {

constinit std::atomic<id (*)(Class)> bad_alloc_handler =
    +[](Class cls) -> id { fatal("attempt to allocate object of class '%s' failed", cls->name()); };

struct FreeObjectMemory {
  void operator()(id object) const { nano::deallocate(object); }
};

struct Creation {
  id object = nullptr;
  /// When there is no object: the class that had no memory, or whose constructor failed.
  Class failed_class = nullptr;
};

sizing::AllocRequest request_for(Class cls, std::size_t extra_bytes) {
  if (cls->fast_size_bits != 0) return {sizing::fast_request(cls->fast_size_bits, extra_bytes), true};
  return {sizing::slow_request(cls->unaligned_size(), sizeof(void*), extra_bytes), false};
}

/// An instance of a metaclass would be a class, and classes have a raw isa.
Isa first_isa(Class cls, const malloc_zone_t* zone) {
  return zone != nullptr || cls->is_metaclass() ? Isa::raw(cls) : Isa::fresh(cls, cls->flags);
}

/// The whole allocation path.
Creation create_instance(Class cls, std::size_t extra_bytes, malloc_zone_t* zone) {
  // No allocator has this much, and the request must not wrap around.
  if (extra_bytes > PTRDIFF_MAX) return {.failed_class = cls};
  const sizing::AllocRequest request = request_for(cls, extra_bytes);
  void* memory =
      zone == nullptr ? nano::allocate_zeroed(request.bytes) : malloc_zone_calloc(zone, 1, request.bytes);
  std::unique_ptr<objc_object, FreeObjectMemory> object(static_cast<id>(memory));
  if (object == nullptr) return {.failed_class = cls};

  store_isa(object.get(), first_isa(cls, zone));
  if (is_tracing) trace_allocation(object.get(), extra_bytes, request);
  if (Class failed = construct_cxx_ivars(object.get())) return {.failed_class = failed};
  return {.object = object.release()};
}

[[gnu::noinline]] id create_or_call_handler(Class cls) {
  const auto [object, failed_class] = create_instance(cls, 0, nullptr);
  return object != nullptr ? object : bad_alloc_handler.load()(failed_class);
}

/// The same path for a class with plain instances, where all that is left of it is a pop and a store.
[[gnu::always_inline]] inline id try_plain_instance(Class cls, std::uint32_t required_flags) {
  const std::uint32_t flags = cls->flags.load(std::memory_order_acquire);
  if ((~flags & (required_flags | class_flag::plain_instances)) != 0) [[unlikely]] {
    return nullptr;
  }
  auto* object = static_cast<id>(nano::try_allocate_zeroed(sizing::fast_request(cls->fast_size_bits)));
  if (object != nullptr) [[likely]] {
    store_isa(object, Isa::fresh(cls, flags));
  }
  return object;
}

[[gnu::always_inline]] inline id alloc_with_zone(Class cls) {
  if (id object = try_plain_instance(cls, class_flag::default_alloc)) [[likely]] {
    return object;
  }
  if (cls->has(class_flag::default_alloc)) return create_or_call_handler(cls);
  return send(cls, selectors.alloc_with_zone, static_cast<void*>(nullptr));
}

[[gnu::noinline]] id alloc_slowly(Class cls) {
  return cls->has(class_flag::default_alloc) ? create_or_call_handler(cls) : send(cls, selectors.alloc);
}

[[gnu::noinline]] id alloc_slowly_and_init(Class cls) { return send(alloc_slowly(cls), selectors.init); }

}  // namespace
}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

id objc_alloc(Class cls) {
  if (cls == nullptr) return nullptr;
  id object = try_plain_instance(cls, class_flag::default_alloc);
  return object != nullptr ? object : alloc_slowly(cls);
}

id objc_alloc_init(Class cls) {
  if (cls == nullptr) return nullptr;
  id object = try_plain_instance(cls, class_flag::default_alloc);
  if (object == nullptr) [[unlikely]] {
    return alloc_slowly_and_init(cls);
  }
  if (cls->has(class_flag::default_init)) return object;
  return call<id>(likely_implementation(cls, selectors.init), object, selectors.init);
}

id objc_allocWithZone(Class cls) { return cls == nullptr ? nullptr : alloc_with_zone(cls); }

id objc_opt_new(Class cls) { return send(cls, selectors.new_instance); }

id _objc_rootAlloc(Class cls) { return alloc_with_zone(cls); }

id _objc_rootAllocWithZone(Class cls, void* /*zone*/) {
  id object = try_plain_instance(cls, 0);
  return object != nullptr ? object : create_or_call_handler(cls);
}

id _objc_rootInit(id object) { return object; }

void _objc_setBadAllocHandler(id (*handler)(Class cls)) { bad_alloc_handler = handler; }

id class_createInstanceFromZone(Class cls, size_t extra_bytes, void* zone) {
  return cls == nullptr ? nullptr
                        : create_instance(cls, extra_bytes, static_cast<malloc_zone_t*>(zone)).object;
}

id class_createInstance(Class cls, size_t extra_bytes) {
  return class_createInstanceFromZone(cls, extra_bytes, nullptr);
}

unsigned class_createInstances(Class cls, size_t extra_bytes, id* results, unsigned wanted) {
  unsigned made = 0;
  for (unsigned attempt = 0; attempt < wanted; ++attempt) {
    if (id object = class_createInstance(cls, extra_bytes)) results[made++] = object;
  }
  return made;
}

id objc_constructInstance(Class cls, void* bytes) {
  if (cls == nullptr || bytes == nullptr) return nullptr;
  id object = static_cast<id>(bytes);
  store_isa(object, first_isa(cls, nullptr));
  return construct_cxx_ivars(object) == nullptr ? object : nullptr;
}
