#pragma once

/// What the assembly of every processor begins with: where it finds things, and how it frames a function.
#define IVARFIT_ASSEMBLY_PROLOGUE    \
  ".pushsection .text\n"             \
  ".set .Lsuperclass, 8\n"           \
  ".set .Lcache, 16\n"               \
  ".set .Lmethod_imp, 16\n"          \
  ".set .Lblock_invoke, 16\n"        \
                                     \
  ".macro BEGIN name, alignment=4\n" \
  "  .globl \\name\n"                \
  "  .type \\name, %function\n"      \
  "  .p2align \\alignment\n"         \
  "\\name:\n"                        \
  "  .cfi_startproc\n"               \
  ".endm\n"                          \
                                     \
  ".macro BEGIN_HIDDEN name\n"       \
  "  .hidden \\name\n"               \
  "  BEGIN \\name\n"                 \
  ".endm\n"                          \
                                     \
  ".macro FINISH name\n"             \
  "  .cfi_endproc\n"                 \
  "  .size \\name, . - \\name\n"     \
  ".endm\n"
