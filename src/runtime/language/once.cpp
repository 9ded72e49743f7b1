#include <cxxabi.h>
#include <dispatch/dispatch.h>

// The C++ runtime's guard for a static variable is the same thing: a zeroed word that latecomers wait on.
void dispatch_once_f(dispatch_once_t* once, void* context, void (*work)(void*)) {
  static_assert(sizeof(abi::__guard) == sizeof(dispatch_once_t));
  auto* guard = reinterpret_cast<abi::__guard*>(once);
  if (abi::__cxa_guard_acquire(guard) == 0) return;
  work(context);
  abi::__cxa_guard_release(guard);
}

void dispatch_once(dispatch_once_t* once, OBJC_NOESCAPE dispatch_block_t work) {
  dispatch_once_f(once, static_cast<void*>(&work),
                  [](void* block) { (*static_cast<dispatch_block_t*>(block))(); });
}
