// What synthesized getters and setters call.
#include <objc/objc-internal.h>
#include <objc/objc-sync.h>

#include <atomic>
#include <cstring>
#include <memory>
#include <optional>
#include <utility>

#include "runtime/classes/class.h"
#include "runtime/dispatch/selectors.h"
#include "runtime/dispatch/send.h"
#include "runtime/objects/autorelease.h"
#include "runtime/support/locks.h"

namespace ivarfit::runtime {
namespace {

id* property_slot(id object, std::ptrdiff_t offset) {
  return reinterpret_cast<id*>(reinterpret_cast<char*>(object) + offset);
}

/// `value` is already retained.
void store_property(id object, std::ptrdiff_t offset, id value, bool atomic) {
  id* slot = property_slot(object, offset);
  std::unique_lock lock(property_locks[slot], std::defer_lock);
  if (atomic) lock.lock();
  id previous = std::exchange(*slot, value);
  if (atomic) lock.unlock();
  objc_release(previous);
}

void set_retained_property(id object, std::ptrdiff_t offset, id value, bool atomic) {
  if (std::atomic_ref(*property_slot(object, offset)).load(std::memory_order_relaxed) == value) return;
  store_property(object, offset, objc_retain(value), atomic);
}

void set_copied_property(id object, std::ptrdiff_t offset, id value, bool atomic, SEL copier) {
  store_property(object, offset, send(value, copier, static_cast<void*>(nullptr)), atomic);
}

}  // namespace
}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

id objc_getProperty(id object, SEL /*selector*/, ptrdiff_t offset, BOOL atomic) {
  if (offset == 0) return object_getClass(object);
  id* slot = property_slot(object, offset);
  if (!atomic) return *slot;
  std::unique_lock lock(property_locks[slot]);
  id value = objc_retain(*slot);
  lock.unlock();
  return autorelease_returned(value, __builtin_return_address(0));
}

void objc_setProperty(id object, SEL /*selector*/, ptrdiff_t offset, id value, BOOL atomic,
                      signed char copy) {
  if (offset == 0) {
    object_setClass(object, static_cast<Class>(value));
  } else if (copy == 0) {
    set_retained_property(object, offset, value, atomic);
  } else {
    set_copied_property(object, offset, value, atomic,
                        copy == 2 ? selectors.mutable_copy_with_zone : selectors.copy_with_zone);
  }
}

void objc_setProperty_atomic(id object, SEL /*selector*/, id value, ptrdiff_t offset) {
  set_retained_property(object, offset, value, true);
}

void objc_setProperty_nonatomic(id object, SEL /*selector*/, id value, ptrdiff_t offset) {
  set_retained_property(object, offset, value, false);
}

void objc_setProperty_atomic_copy(id object, SEL /*selector*/, id value, ptrdiff_t offset) {
  set_copied_property(object, offset, value, true, selectors.copy_with_zone);
}

void objc_setProperty_nonatomic_copy(id object, SEL /*selector*/, id value, ptrdiff_t offset) {
  set_copied_property(object, offset, value, false, selectors.copy_with_zone);
}

// Getters and setters both come here, and nothing says which address is the ivar, so both are locked.
void objc_copyStruct(void* to, const void* from, ptrdiff_t size, BOOL atomic, BOOL /*has_strong*/) {
  std::optional<StripePairGuard> guard;
  if (atomic) guard.emplace(struct_locks[to], struct_locks[from]);
  std::memmove(to, from, static_cast<std::size_t>(size));
}

void objc_copyCppObjectAtomic(void* to, const void* from, void (*copy)(void*, const void*)) {
  // One recursive lock, because a copy constructor may itself use atomic properties. A monitor survives fork.
  static constinit objc_object token{};
  objc_sync_enter(&token);
  const std::unique_ptr<objc_object, int (*)(id)> exit_monitor(&token, objc_sync_exit);
  copy(to, from);
}
