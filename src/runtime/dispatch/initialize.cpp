#include "runtime/dispatch/initialize.h"

#include <condition_variable>
#include <memory>
#include <utility>

#include "runtime/classes/class_table.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/dispatch/selectors.h"
#include "runtime/dispatch/send.h"
#include "runtime/dispatch/shortcuts.h"
#include "runtime/support/fatal.h"
#include "runtime/support/immortal.h"
#include "runtime/support/locks.h"

namespace ivarfit::runtime {
namespace {

std::condition_variable& initialization_finished() {
  static Immortal<std::condition_variable> condition;
  return *condition;
}

/// The caller holds initialize_lock.
void publish_initialized(Class cls) {
  {
    const std::lock_guard lock(metadata_lock);
    cls->isa->set(class_flag::initialized);
    refresh_shortcuts(cls);
  }
  for (Class subclass : std::exchange(cls->isa->data().finished_before_this, {}))
    publish_initialized(subclass);
}

/// Ends a class's initialization, even when +initialize throws: it is never sent twice.
class InitializationScope {
 public:
  explicit InitializationScope(Class cls) : cls_(cls) {}

  ~InitializationScope() {
    const std::lock_guard lock(initialize_lock);
    Class superclass = cls_->superclass;
    if (superclass != nullptr && !superclass->is_initialized()) {
      // The superclass's +initialize used this subclass. Other threads must wait for both.
      superclass->isa->data().finished_before_this.push_back(cls_);
      return;
    }
    publish_initialized(cls_);
    initialization_finished().notify_all();
  }

 private:
  Class cls_;
};

/// Whether this thread is the one to send +initialize.
bool claim_initialization(Class meta) {
  std::unique_lock lock(initialize_lock);
  if (meta->data().initializer_lost_in_fork) {
    lock.unlock();
    fatal(
        "+[%s initialize] was running on another thread when fork() was called, so the child cannot use the "
        "class",
        meta->name());
  }
  std::thread::id& owner = meta->data().initializing_thread;
  if (owner == std::thread::id()) {
    owner = std::this_thread::get_id();
    return true;
  }
  if (owner != std::this_thread::get_id()) {
    initialization_finished().wait(lock, [meta] { return meta->has(class_flag::initialized); });
  }
  return false;
}

}  // namespace

void abandon_other_threads_initializers() {
  // It may count waiters that no longer exist.
  std::construct_at(&initialization_finished());
  for (Class cls : all_classes()) {
    if (cls->is_initialized()) continue;
    ClassData& data = cls->isa->data();
    if (data.initializing_thread != std::thread::id() &&
        data.initializing_thread != std::this_thread::get_id()) {
      data.initializer_lost_in_fork = true;
    }
  }
}

void ensure_initialized(Class cls) {
  Class meta = cls->metaclass();
  if (meta->has(class_flag::initialized)) return;
  cls = meta->data().instance_class;
  if (cls->superclass != nullptr) ensure_initialized(cls->superclass);
  if (!claim_initialization(meta)) return;

  const InitializationScope scope(cls);
  if (implements(meta, selectors.initialize)) send<void>(cls, selectors.initialize);
}

}  // namespace ivarfit::runtime
