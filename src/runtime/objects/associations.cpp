#include "runtime/objects/associations.h"

#include <objc/objc-internal.h>

#include <map>
#include <utility>

#include "runtime/dispatch/selectors.h"
#include "runtime/dispatch/send.h"
#include "runtime/objects/isa.h"
#include "runtime/support/fatal.h"
#include "runtime/support/immortal.h"
#include "runtime/support/side_table.h"

namespace ivarfit::runtime {
namespace {

struct Association {
  id value = nullptr;
  objc_AssociationPolicy policy = OBJC_ASSOCIATION_ASSIGN;

  // A policy's low byte says what the setter does, and the next what the getter does.
  bool owns_value() const { return (policy & OBJC_ASSOCIATION_RETAIN_NONATOMIC) != 0; }
  bool copies_value() const { return (policy & 0xff) == OBJC_ASSOCIATION_COPY_NONATOMIC; }
  bool is_atomic() const { return (policy >> 8) != 0; }

  void acquire() {
    if (!owns_value() || value == nullptr) return;
    value = copies_value() ? send(value, selectors.copy) : objc_retain(value);
  }

  /// May run any code, so never under a lock.
  void release() const {
    if (owns_value()) objc_release(value);
  }
};

using Associations = std::map<const void*, Association>;

SideTable<Associations>& association_table() {
  static Immortal<SideTable<Associations>> table;
  return *table;
}

/// Returns the association that it displaces.
Association exchange_association(id object, const void* key, const Association& association) {
  const std::lock_guard lock(association_locks[object]);
  if (association.value != nullptr) {
    mark_in_side_table(object, isa_layout.has_assoc);
    return std::exchange(association_table()[object][key], association);
  }
  Associations* associations = association_table().find(object);
  if (associations == nullptr) return {};
  const auto removed = associations->extract(key);
  if (associations->empty()) association_table().erase(object);
  return removed.empty() ? Association{} : removed.mapped();
}

}  // namespace

bool remove_associations(id object) {
  Associations removed;
  {
    const std::lock_guard lock(association_locks[object]);
    Associations* associations = association_table().find(object);
    if (associations == nullptr) return false;
    removed.swap(*associations);
    association_table().erase(object);
  }
  for (const auto& [key, association] : removed) association.release();
  return true;
}

}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

void objc_setAssociatedObject(id object, const void* key, id value, objc_AssociationPolicy policy) {
  if (object == nullptr) {
    if (value == nullptr) return;
    fatal("objc_setAssociatedObject: cannot associate a value with nil");
  }
  Association association{value, policy};
  association.acquire();
  exchange_association(object, key, association).release();
}

id objc_getAssociatedObject(id object, const void* key) {
  std::unique_lock lock(association_locks[object]);
  const Associations* associations = association_table().find(object);
  if (associations == nullptr) return nullptr;
  const auto found = associations->find(key);
  if (found == associations->end()) return nullptr;
  if (!found->second.is_atomic()) return found->second.value;
  id value = objc_retain(found->second.value);
  lock.unlock();
  return objc_autorelease(value);
}

void objc_removeAssociatedObjects(id object) {
  if (object != nullptr) remove_associations(object);
}
