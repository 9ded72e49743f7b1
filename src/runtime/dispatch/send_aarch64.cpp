// objc_msgSend and its family for AArch64. They must pass on arguments that they know nothing about, so they
// leave x0-x8 and q0-q7 alone, or save them. A structure's address has x8 to itself, so there is no stret
// form.
#ifdef __aarch64__

#include "runtime/dispatch/method_cache.h"
#include "runtime/dispatch/send.h"
#include "runtime/dispatch/send_assembly.h"
#include "runtime/objects/isa.h"

static_assert(ivarfit::runtime::isa_layout.class_bits == 0x007ffffffffffff8);

void ivarfit::runtime::prepare_sends() {}

asm(IVARFIT_ASSEMBLY_PROLOGUE R"(
  .set .Lfirst_bucket, 16

.macro MOVE_ARGUMENTS pair, single
  \pair x0, x1, [sp, #16]
  \pair x2, x3, [sp, #32]
  \pair x4, x5, [sp, #48]
  \pair x6, x7, [sp, #64]
  \single x8, [sp, #80]
  \pair q0, q1, [sp, #96]
  \pair q2, q3, [sp, #128]
  \pair q4, q5, [sp, #160]
  \pair q6, q7, [sp, #192]
.endm

// Calls `function`, and leaves its result in x17 and the arguments as they were. x16 is its third argument.
.macro CALL_KEEPING_ARGUMENTS function
  stp x29, x30, [sp, #-224]!
  .cfi_def_cfa_offset 224
  .cfi_offset x29, -224
  .cfi_offset x30, -216
  mov x29, sp
  MOVE_ARGUMENTS stp, str
  mov x2, x16
  bl \function
  mov x17, x0
  MOVE_ARGUMENTS ldp, ldr
  ldp x29, x30, [sp], #224
  .cfi_def_cfa_offset 0
  .cfi_restore x29
  .cfi_restore x30
.endm

// Searches the cache of the class in x16.
.macro DISPATCH
  ldr x10, [x16, #.Lcache]
  ldr w11, [x10], #.Lfirst_bucket
  and w12, w1, w11
1:
  add x13, x10, x12
  ldar x9, [x13]                  // The implementation is written before the key, so it must be read after.
  cmp x9, x1
  b.ne 2f
  ldr x17, [x13, #8]
  br x17
2:
  cbz x9, ivarfit_send_uncached
  add w12, w12, #16
  and w12, w12, w11
  b 1b
.endm

  BEGIN objc_msgSend, 6
  cmp x0, #0
  b.le 3f
  ldr x16, [x0]
  and x16, x16, #0x007ffffffffffff8
4:
  DISPATCH
3:
  b.eq 5f
  adrp x16, ivarfit_tagged_classes
  add x16, x16, :lo12:ivarfit_tagged_classes
  lsr x9, x0, #60
  ldr x16, [x16, x9, lsl #3]
  b 4b
5:
  mov x1, #0
  movi v0.2d, #0
  movi v1.2d, #0
  movi v2.2d, #0
  movi v3.2d, #0
  ret
  FINISH objc_msgSend

  BEGIN objc_msgSendSuper, 6
  ldp x0, x16, [x0]
  DISPATCH
  FINISH objc_msgSendSuper

  BEGIN objc_msgSendSuper2, 6
  ldp x0, x16, [x0]
  ldr x16, [x16, #.Lsuperclass]
  DISPATCH
  FINISH objc_msgSendSuper2

  BEGIN_HIDDEN ivarfit_send_uncached
  CALL_KEEPING_ARGUMENTS ivarfit_look_up_for_send
  cbz x17, .Lforward
  br x17
  FINISH ivarfit_send_uncached

  BEGIN _objc_msgForward
.Lforward:
  adrp x17, ivarfit_forward_handler
  ldr x17, [x17, :lo12:ivarfit_forward_handler]
  br x17
  FINISH _objc_msgForward

  BEGIN_HIDDEN ivarfit_forward_to_target
  CALL_KEEPING_ARGUMENTS ivarfit_forwarding_target
  mov x0, x17
  b objc_msgSend
  FINISH ivarfit_forward_to_target

  BEGIN method_invoke
  ldr x17, [x1, #.Lmethod_imp]
  ldr x1, [x1]
  br x17
  FINISH method_invoke

  BEGIN_HIDDEN ivarfit_call_block
  mov x1, x0
  ldr x0, [x16]
  ldr x17, [x0, #.Lblock_invoke]
  br x17
  FINISH ivarfit_call_block

  .section .rodata
  .globl ivarfit_trampoline_template
  .hidden ivarfit_trampoline_template
  .p2align 4
ivarfit_trampoline_template:
  adr x16, #0x10000
  ldr x17, [x16, #8]
  br x17
  brk #0

  .popsection
)");

#endif
