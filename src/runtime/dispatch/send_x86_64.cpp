// objc_msgSend and its family for x86-64. They must pass on arguments that they know nothing about, so they
// may touch only %r10 and %r11 until they have saved the rest.
#ifdef __x86_64__

#include <cpuid.h>

#include "runtime/dispatch/method_cache.h"
#include "runtime/dispatch/send.h"
#include "runtime/dispatch/send_assembly.h"
#include "runtime/objects/isa.h"

static_assert(ivarfit::runtime::isa_layout.class_bits == 0x00007ffffffffff8);

/// Whether arguments can be in registers wider than fxsave knows of.
[[gnu::used]] bool ivarfit_has_xsave = false;

namespace ivarfit::runtime {

void prepare_sends() {
  unsigned int eax = 0, ebx = 0, ecx = 0, edx = 0;
  ivarfit_has_xsave = __get_cpuid(1, &eax, &ebx, &ecx, &edx) != 0 && (ecx & bit_OSXSAVE) != 0;
}

}  // namespace ivarfit::runtime

asm(IVARFIT_ASSEMBLY_PROLOGUE R"(
  .set .Lbucket_key, 16
  .set .Lbucket_imp, 24
  .set .Lvector_state, 0x46       # SSE, AVX, and the upper halves of %zmm0-15
  .set .Lvector_area, 1664

# Leaves the first three arguments at -8, -16 and -24(%rbp).
.macro SAVE_ARGUMENTS
  push %rbp
  .cfi_def_cfa_offset 16
  .cfi_offset %rbp, -16
  mov %rsp, %rbp
  .cfi_def_cfa_register %rbp
  .irp register, rdi, rsi, rdx, rcx, r8, r9, rax
  push %\register
  .endr
  sub $.Lvector_area, %rsp
  and $-64, %rsp
  cmpb $0, ivarfit_has_xsave(%rip)
  je 7f
  xor %edx, %edx
  .irp offset, 512, 520, 528, 536, 544, 552, 560, 568
  mov %rdx, \offset(%rsp)
  .endr
  mov $.Lvector_state, %eax
  xsave (%rsp)
  jmp 8f
7:
  fxsave (%rsp)
8:
  mov -24(%rbp), %rdx
.endm

.macro RESTORE_ARGUMENTS
  cmpb $0, ivarfit_has_xsave(%rip)
  je 7f
  xor %edx, %edx
  mov $.Lvector_state, %eax
  xrstor (%rsp)
  jmp 8f
7:
  fxrstor (%rsp)
8:
  lea -56(%rbp), %rsp
  .irp register, rax, r9, r8, rcx, rdx, rsi, rdi, rbp
  pop %\register
  .endr
  .cfi_def_cfa %rsp, 8
  .cfi_restore %rbp
.endm

# Leaves in %r10 the class to search. For a message to super, `self` points at a struct objc_super.
.macro LOAD_CLASS kind, self
  .ifc \kind, plain
  movabs $0x00007ffffffffff8, %r10
  and (\self), %r10
  .exitm
  .endif
  .ifc \kind, tagged
  mov \self, %r10
  shr $60, %r10
  lea ivarfit_tagged_classes(%rip), %r11
  mov (%r11, %r10, 8), %r10
  .else
  mov 8(\self), %r10
  .ifc \kind, super2
  mov .Lsuperclass(%r10), %r10
  .endif
  .endif
.endm

.macro LOAD_RECEIVER kind, self
  .ifnc \kind, plain
  .ifnc \kind, tagged
  mov (\self), \self
  .endif
  .endif
.endm

.macro DISPATCH kind, self, selector, selector32, miss
  LOAD_CLASS \kind, \self
  mov .Lcache(%r10), %r10
  mov \selector32, %r11d
1:
  and (%r10), %r11d
  cmp .Lbucket_key(%r10, %r11), \selector
  jne 2f
  LOAD_RECEIVER \kind, \self
  jmp *.Lbucket_imp(%r10, %r11)
2:
  cmpq $0, .Lbucket_key(%r10, %r11)
  lea 16(%r11), %r11d
  jne 1b
  LOAD_CLASS \kind, \self
  LOAD_RECEIVER \kind, \self
  jmp \miss
.endm

# `long_doubles` is how many zeros a message to nil must leave on the x87 stack.
.macro SEND name, long_doubles
  BEGIN \name, 6
  test %rdi, %rdi
  jle 3f
  DISPATCH plain, %rdi, %rsi, %esi, ivarfit_send_uncached
3:
  js ivarfit_send_tagged
  .rept \long_doubles
  fldz
  .endr
  xor %eax, %eax
  xor %edx, %edx
  xorps %xmm0, %xmm0
  xorps %xmm1, %xmm1
  ret
  FINISH \name
.endm

  SEND objc_msgSend, 0
  SEND objc_msgSend_fpret, 1
  SEND objc_msgSend_fp2ret, 2

  # With a structure to return, its address comes first. For nil, the compiler zeroes the structure.
  BEGIN objc_msgSend_stret, 6
  test %rsi, %rsi
  jle 3f
  DISPATCH plain, %rsi, %rdx, %edx, ivarfit_send_uncached_stret
3:
  js ivarfit_send_tagged_stret
  mov %rdi, %rax
  ret
  FINISH objc_msgSend_stret

# Everything else comes in two forms, which differ only in where self and the selector are.
.macro FAMILY suffix, self, selector, selector32, saved_self
  BEGIN objc_msgSendSuper\suffix, 6
  DISPATCH super, \self, \selector, \selector32, ivarfit_send_uncached\suffix
  FINISH objc_msgSendSuper\suffix

  BEGIN objc_msgSendSuper2\suffix, 6
  DISPATCH super2, \self, \selector, \selector32, ivarfit_send_uncached\suffix
  FINISH objc_msgSendSuper2\suffix

  BEGIN_HIDDEN ivarfit_send_tagged\suffix
  DISPATCH tagged, \self, \selector, \selector32, ivarfit_send_uncached\suffix
  FINISH ivarfit_send_tagged\suffix

  BEGIN_HIDDEN ivarfit_send_uncached\suffix
  SAVE_ARGUMENTS
  mov \self, %rdi
  mov \selector, %rsi
  mov %r10, %rdx
  call ivarfit_look_up_for_send
  mov %rax, %r11
  RESTORE_ARGUMENTS
  test %r11, %r11
  cmovz ivarfit_forward_handler\suffix(%rip), %r11
  jmp *%r11
  FINISH ivarfit_send_uncached\suffix

  BEGIN _objc_msgForward\suffix
  jmp *ivarfit_forward_handler\suffix(%rip)
  FINISH _objc_msgForward\suffix

  BEGIN_HIDDEN ivarfit_forward_to_target\suffix
  SAVE_ARGUMENTS
  mov \self, %rdi
  mov \selector, %rsi
  call ivarfit_forwarding_target
  mov %rax, \saved_self(%rbp)
  RESTORE_ARGUMENTS
  jmp objc_msgSend\suffix@PLT
  FINISH ivarfit_forward_to_target\suffix

  BEGIN method_invoke\suffix
  mov .Lmethod_imp(\selector), %r11
  mov (\selector), \selector
  jmp *%r11
  FINISH method_invoke\suffix

  BEGIN_HIDDEN ivarfit_call_block\suffix
  mov \self, \selector
  mov (%r10), \self
  jmp *.Lblock_invoke(\self)
  FINISH ivarfit_call_block\suffix
.endm

  FAMILY , %rdi, %rsi, %esi, -8
  FAMILY _stret, %rsi, %rdx, %edx, -16

  .section .rodata
  .globl ivarfit_trampoline_template
  .hidden ivarfit_trampoline_template
  .p2align 4
ivarfit_trampoline_template:
  lea 0x10000 - 7(%rip), %r10     # %rip is already 7 bytes on
  jmp *8(%r10)
  .p2align 4, 0xcc

  .popsection
)");

#endif
