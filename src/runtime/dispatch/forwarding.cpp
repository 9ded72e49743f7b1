// Messages that have no method.
#include "runtime/bridge.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/dispatch/selectors.h"
#include "runtime/dispatch/send.h"
#include "runtime/objects/isa.h"
#include "runtime/support/fatal.h"

using namespace ivarfit::runtime;

[[gnu::used]] IMP ivarfit_forward_handler = ivarfit_forward_to_target;
#ifdef __x86_64__
[[gnu::used]] IMP ivarfit_forward_handler_stret = ivarfit_forward_to_target_stret;
#endif

void objc_setForwardHandler(void* handler, [[maybe_unused]] void* stret_handler) {
  ivarfit_forward_handler = handler == nullptr ? ivarfit_forward_to_target : reinterpret_cast<IMP>(handler);
#ifdef __x86_64__
  ivarfit_forward_handler_stret =
      stret_handler == nullptr ? ivarfit_forward_to_target_stret : reinterpret_cast<IMP>(stret_handler);
#endif
}

id ivarfit_forwarding_target(id receiver, SEL selector) {
  Class cls = object_getClass(receiver);
  if (selector != nullptr && !sel_isMapped(selector)) {
    fatal(
        "%c[%s %s] was sent from an image that was never registered with the runtime. "
        "Link that image with `ivarfit cc`.",
        class_isMetaClass(cls) ? '+' : '-', class_getName(cls), name_of(selector));
  }
  if (implements(cls, selectors.forwarding_target)) {
    id target = send(receiver, selectors.forwarding_target, selector);
    if (target != nullptr && target != receiver) return target;
  }
  // An override may throw. It may not return, since nobody knows what the caller expects back.
  if (implements(cls, selectors.does_not_recognize))
    send<void>(receiver, selectors.does_not_recognize, selector);
  report_unrecognized_selector(receiver, selector);
}

void ivarfit::runtime::report_unrecognized_selector(id receiver, SEL selector) {
  const bool is_class = object_isClass(receiver);
  fatal("%c[%s %s]: unrecognized selector sent to %s %p", is_class ? '+' : '-', object_getClassName(receiver),
        sel_getName(selector), is_class ? "class" : "instance", static_cast<void*>(receiver));
}
