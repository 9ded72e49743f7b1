#pragma once

#include <objc/message.h>

namespace ivarfit::runtime {

/// Call once, before the first message.
void prepare_sends();

/// A message from the runtime itself. The result must fit in a register.
template <typename Result = id, typename... Arguments>
Result send(id receiver, SEL selector, Arguments... arguments) {
  return reinterpret_cast<Result (*)(id, SEL, Arguments...)>(objc_msgSend)(receiver, selector, arguments...);
}

/// Calls an implementation that takes no arguments of its own.
template <typename Result>
Result call(IMP imp, id receiver, SEL selector) {
  return reinterpret_cast<Result (*)(id, SEL)>(imp)(receiver, selector);
}

}  // namespace ivarfit::runtime

// The assembly's side of dispatch, and what it calls back.
extern "C" {

/// A cache miss. Null means that the message must be forwarded.
IMP ivarfit_look_up_for_send(id receiver, SEL selector, Class cls);

/// The receiver to try instead. Does not return if there is none.
id ivarfit_forwarding_target(id receiver, SEL selector);

/// Where _objc_msgForward and its stret twin jump.
extern IMP ivarfit_forward_handler;
extern IMP ivarfit_forward_handler_stret;

/// The default handlers. They resend the message, with its arguments, to the forwarding target.
void ivarfit_forward_to_target();
void ivarfit_forward_to_target_stret();

/// Code that loads the address one trampoline span after itself, and jumps through the second word there.
extern const unsigned char ivarfit_trampoline_template[16];
/// Where a trampoline jumps. These rearrange a method's arguments into a block's, and call the block.
void ivarfit_call_block();
void ivarfit_call_block_stret();
}
