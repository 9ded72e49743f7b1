// A collection that changes under a for-in loop.
#include <objc/runtime.h>

#include <atomic>

#include "runtime/support/fatal.h"

namespace {

constinit std::atomic<void (*)(id)> mutation_handler = nullptr;

}  // namespace

void objc_setEnumerationMutationHandler(void (*handler)(id)) { mutation_handler = handler; }

void objc_enumerationMutation(id collection) {
  if (const auto handler = mutation_handler.load()) return handler(collection);
  ivarfit::runtime::fatal("%s %p was mutated while being enumerated", object_getClassName(collection),
                          static_cast<void*>(collection));
}
