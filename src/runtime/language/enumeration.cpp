// A collection that changes under a for-in loop.
#include <objc/runtime.h>

#include <atomic>

#include "runtime/bridge.h"

namespace {

constinit std::atomic<void (*)(id)> mutation_handler = nullptr;

}  // namespace

void objc_setEnumerationMutationHandler(void (*handler)(id)) { mutation_handler = handler; }

void objc_enumerationMutation(id collection) {
  if (const auto handler = mutation_handler.load()) return handler(collection);
  ivarfit::runtime::raise_mutation_during_enumeration(collection);
}
