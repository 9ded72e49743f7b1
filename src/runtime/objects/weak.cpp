// Weak references. A weak variable changes only under the locks of its old and new values, and an object
// clears its variables under its own lock before it is freed. So whoever holds an object's lock, and sees a
// variable still point at it, may touch the object.
#include "runtime/objects/weak.h"

#include <objc/objc-internal.h>

#include <algorithm>
#include <array>
#include <unordered_set>

#include "runtime/dispatch/initialize.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/dispatch/selectors.h"
#include "runtime/dispatch/send.h"
#include "runtime/objects/autorelease.h"
#include "runtime/objects/isa.h"
#include "runtime/support/fatal.h"
#include "runtime/support/immortal.h"
#include "runtime/support/side_table.h"

namespace ivarfit::runtime {
namespace {

/// The weak variables that point at one object. Most objects have very few.
class Referrers {
 public:
  void add(id* location) {
    if (!replace(nullptr, location)) many_.insert(location);
  }

  void remove(id* location) {
    if (!replace(location, nullptr)) many_.erase(location);
  }

  bool empty() const { return many_.empty() && few_ == decltype(few_){}; }

  template <typename Visit>
  void for_each(Visit visit) const {
    for (id* location : few_) {
      if (location != nullptr) visit(location);
    }
    std::ranges::for_each(many_, visit);
  }

 private:
  bool replace(id* old_entry, id* new_entry) {
    auto* const found = std::ranges::find(few_, old_entry);
    if (found == few_.end()) return false;
    *found = new_entry;
    return true;
  }

  std::array<id*, 4> few_{};
  std::unordered_set<id*> many_;
};

SideTable<Referrers>& weak_table() {
  static Immortal<SideTable<Referrers>> table;
  return *table;
}

id read_variable(id* location) { return std::atomic_ref(*location).load(std::memory_order_acquire); }

void write_variable(id* location, id object) {
  std::atomic_ref(*location).store(object, std::memory_order_release);
}

enum class IfRefused : std::uint8_t { stop, store_nil };

/// A class that keeps its own count answers for itself. To one that cannot, every weak reference is nil.
bool accepts_weak_reference(id object, IfRefused if_refused) {
  // Marked first: a release that comes after the check below then cannot miss the new reference.
  mark_in_side_table(object, isa_layout.weakly_referenced);
  Class cls = class_of(object);
  if (cls->has(class_flag::default_counting)) {
    if (!_objc_rootIsDeallocating(object)) return true;
  } else {
    if (!implements(cls, selectors.allows_weak_reference)) return false;
    if (send<BOOL>(object, selectors.allows_weak_reference)) return true;
  }
  if (if_refused == IfRefused::store_nil) return false;
  fatal("cannot form a weak reference to instance %p of class %s: it is deallocating, or allows none",
        static_cast<void*>(object), cls->name());
}

bool try_retain_referent(id object) {
  Class cls = class_of(object);
  if (cls->has(class_flag::default_counting)) return _objc_rootTryRetain(object);
  return implements(cls, selectors.retain_weak_reference) &&
         send<BOOL>(object, selectors.retain_weak_reference);
}

void forget_referrer(id object, id* location) {
  Referrers* referrers = weak_table().find(object);
  if (referrers == nullptr) return;
  referrers->remove(location);
  if (referrers->empty()) weak_table().erase(object);
}

id store_weak(id* location, id object, IfRefused if_refused) {
  // Its +initialize might use weak references, so it must not first run under the lock.
  if (object != nullptr) ensure_initialized(class_of(object));
  while (true) {
    id previous = read_variable(location);
    if (previous == nullptr && object == nullptr) return nullptr;
    // Nil needs no lock of its own, except to keep two threads from filling one empty variable at once.
    const StripePairGuard guard(previous != nullptr ? weak_locks[previous] : weak_locks[location],
                                weak_locks[object != nullptr ? object : previous]);
    if (read_variable(location) != previous) continue;

    if (object != nullptr && !accepts_weak_reference(object, if_refused)) object = nullptr;
    if (previous != nullptr) forget_referrer(previous, location);
    if (object != nullptr) weak_table()[object].add(location);
    write_variable(location, object);
    return object;
  }
}

id init_weak(id* location, id object, IfRefused if_refused) {
  *location = nullptr;
  return store_weak(location, object, if_refused);
}

}  // namespace

void clear_weak_references(id object) {
  const std::lock_guard lock(weak_locks[object]);
  const Referrers* referrers = weak_table().find(object);
  if (referrers == nullptr) return;
  referrers->for_each([object](id* location) {
    if (read_variable(location) == object) {
      write_variable(location, nullptr);
    } else if (read_variable(location) != nullptr) {
      warn("the weak variable at %p should point at %s %p, but was changed without objc_storeWeak",
           static_cast<void*>(location), class_of(object)->name(), static_cast<void*>(object));
    }
  });
  weak_table().erase(object);
}

}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

id objc_storeWeak(id* location, id object) { return store_weak(location, object, IfRefused::stop); }

id objc_storeWeakOrNil(id* location, id object) { return store_weak(location, object, IfRefused::store_nil); }

id objc_initWeak(id* location, id object) { return init_weak(location, object, IfRefused::stop); }

id objc_initWeakOrNil(id* location, id object) { return init_weak(location, object, IfRefused::store_nil); }

// The variable keeps its bytes, as on a device.
void objc_destroyWeak(id* location) {
  id object = read_variable(location);
  if (object == nullptr) return;
  const std::lock_guard lock(weak_locks[object]);
  forget_referrer(object, location);
}

id objc_loadWeakRetained(id* location) {
  while (id object = read_variable(location)) {
    const std::lock_guard lock(weak_locks[object]);
    if (read_variable(location) == object) return try_retain_referent(object) ? object : nullptr;
  }
  return nullptr;
}

id objc_loadWeak(id* location) {
  return autorelease_returned(objc_loadWeakRetained(location), __builtin_return_address(0));
}

void objc_copyWeak(id* to, id* from) {
  id object = objc_loadWeakRetained(from);
  objc_initWeakOrNil(to, object);
  objc_release(object);
}

void objc_moveWeak(id* to, id* from) {
  objc_copyWeak(to, from);
  objc_storeWeak(from, nullptr);
}
