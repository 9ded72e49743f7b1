/* Macros that write Swift's metadata as swiftc lays it out, for any target. A type's label is its descriptor's:

     module Shop
     struct Point, 2                      a descriptor, and the start of its two field records
       field x, "Sb"                      a mangled name
       field y, local=Other, after="Sg"   a reference to a descriptor here; `imported` names one elsewhere
     stored Point, STRUCT, 16, 8, 254, 0, 8      size, alignment, extra inhabitants and offsets */

#if __SIZEOF_POINTER__ == 8
#define WORD .quad
#else
#define WORD .long
#endif
#define WORD_SIZE __SIZEOF_POINTER__

#define STRUCT 0x200
#define ENUM 0x201
/* Flags of a descriptor. */
#define GENERIC 0x80
#define AT_RUN_TIME 0x10000
#define IMPORTED 0x20000
#define ACTOR 0x800000
#define RESILIENT_SUPERCLASS 0x20000000

/* The directive `kind` (a distance or a pointer) to a string. */
.macro text_at kind, text, from=0
  .pushsection __TEXT,__swift5_reflstr
text\@: .asciz "\text"
  .popsection
  \kind text\@ - \from
.endm

.macro in_data
  .section __DATA,__const
  .p2align 3
.endm

.macro listed label, section=__swift5_types
  .pushsection __TEXT,\section,regular,no_dead_strip
  .p2align 2
listed\@: .long \label - .
  .popsection
.endm

.macro context label, flags, parent
  .section __TEXT,__constg_swiftt
  .p2align 2
\label: .long \flags
  .long \parent - .
.endm

.macro module name, label=module
  .section __TEXT,__constg_swiftt
  .p2align 2
\label: .long 0, 0
  text_at .long, \name, .
.endm

/* The file of a private type, or the function around a local one. */
.macro anonymous label, parent=module
  context \label, 2, \parent
.endm

.macro protocol label, class_bound
  context \label, (0x10003 - \class_bound * 0x10000), module
  text_at .long, \label, .
  .long 0, 0, 0
  listed \label, __swift5_protos
.endm

/* The distance to a mangled name. Like the compiler, it writes each name once. */
.macro mangled before, local, imported, after
  .ifndef "symbolic \before,\local,\imported,\after"
    mangled_name \before, \local, \imported, \after
  .endif
  .long "symbolic \before,\local,\imported,\after" - .
.endm

.macro mangled_name before, local, imported, after
  .pushsection __TEXT,__swift5_typeref
"symbolic \before,\local,\imported,\after": .ascii "\before"
  .ifnb \local
    .byte 1
    .long \local - .
  .endif
  .ifnb \imported
    .byte 2
#if defined(__aarch64__) && WORD_SIZE == 8
    .long "_$s\imported\()Mn"@GOT - .
#elif defined(__x86_64__)
    .long "_$s\imported\()Mn"@GOTPCREL + 4
#else
    .long slot\@ - .
    .section __DATA,__nl_symbol_ptr,non_lazy_symbol_pointers
    .p2align 2
slot\@: .indirect_symbol "_$s\imported\()Mn"
    .long 0
    .section __TEXT,__swift5_typeref
#endif
  .endif
  .asciz "\after"
  .popsection
.endm

/* A descriptor's first five words. With `records` 0, reflection metadata is stripped. Setting the symbol
   unlisted_LABEL leaves the type out of the list. */
.macro nominal label, flags, count, parent, name, records
  .ifndef unlisted_\label
    listed \label
  .endif
  context \label, \flags, \parent
  .ifb \name
    text_at .long, \label, .
  .else
    text_at .long, \name, .
  .endif
  .long 0
  .if \records
    .long records_\label - .
    .pushsection __TEXT,__swift5_fieldmd
    .p2align 2
records_\label: mangled local=\label
    .long 0
    .short 0, 12
    .long \count
    .popsection
  .else
    .long 0
  .endif
.endm

.macro struct label, count, flags=0, parent=module, name, records=1
  nominal \label, (17 + \flags), \count, \parent, \name, \records
  .long \count, 2
.endm

.macro enum label, payloads, others, flags=0, records=1
  nominal \label, (18 + \flags), (\payloads + \others), module, , \records
  .long \payloads, \others
.endm

/* `under` and `base` are `before` and `local` of the superclass's name. */
.macro class label, count, flags=0, parent=module, name, records=1, under, base, after
  nominal \label, (16 + \flags), \count, \parent, \name, \records
  .ifb \under\base
    .long 0
  .else
    mangled \under, \base, , \after
  .endif
  .long 0, 0, 0, \count, 0
.endm

/* Follows a GENERIC descriptor. `count` includes the parameters of the types around it. */
.macro parameters count, class_bound=0
  .long 0
  .long pattern\@ - .
  .short \count, \class_bound, \count, 0
  .fill (\count + 3) / 4, 4, 0x80808080
  .if \class_bound
    .long 31
    mangled "x"
    .long 0
  .endif
pattern\@: .long 0, 0, 0
  .long incomplete - .
.endm

.macro field name, before, local, imported, after, flags=2
  .pushsection __TEXT,__swift5_fieldmd
  .long \flags
  .ifb \before\local\imported
    .long 0
  .else
    mangled \before, \local, \imported, \after
  .endif
  text_at .long, \name, .
  .popsection
.endm

/* A field whose type only a symbol spells. */
.macro hidden_field name, type
  .pushsection __TEXT,__swift5_typeref
"_get_type_metadata \type noncopyable.\@": .byte 0xff, 9
  .long 0
  .byte 0
  .section __TEXT,__swift5_fieldmd
  .long 2
  .long "_get_type_metadata \type noncopyable.\@" - .
  text_at .long, \name, .
  .popsection
.endm

.macro metadata label, kind, witnesses, offsets:vararg
  in_data
  WORD \witnesses, \kind, \label
  .long \offsets
.endm

.macro witnesses label, size, alignment, inhabitants, flags=0
  in_data
\label: .fill 8, WORD_SIZE, 0
  WORD \size, (\size + \alignment - 1) / \alignment * \alignment
  .long \alignment - 1 + \flags, \inhabitants
.endm

.macro stored label, kind, size, alignment, inhabitants, offsets:vararg
  witnesses witnesses_\label, \size, \alignment, \inhabitants
  metadata \label, \kind, witnesses_\label, \offsets
.endm

.macro builtin size, alignment, before, local
  .section __TEXT,__swift5_builtin,regular,no_dead_strip
  .p2align 2
builtin\@: mangled \before, \local
  .long \size, \alignment, \size, 0
.endm

/* The Objective-C half of a class, to be followed by its `count` ivars. */
.macro class_data label, runtime_name, flags, start, size, count
  .section __DATA,__objc_const
  .p2align 3
data_\label: .long \flags, \start, \size
  .p2align WORD_SIZE / 4 + 1
  WORD 0
  text_at WORD, \runtime_name
  WORD 0, 0, ivars_\label, 0, 0
ivars_\label: .long 3 * WORD_SIZE + 8, \count
.endm

.macro ivar name, offset, log2_alignment, size
  .ifb \offset
    WORD 0
  .else
    .pushsection __DATA,__objc_ivar
    .p2align 3
offset\@: WORD \offset
    .popsection
    WORD offset\@
  .endif
  text_at WORD, \name
  text_at WORD, ""
  .long \log2_alignment, \size
.endm

/* The class itself, in the class list. */
.macro class_object label, superclass=_OBJC_CLASS_$__TtCs12_SwiftObject, alignment=WORD_SIZE
  .section __DATA,__objc_data
  .p2align 3
object_\label: WORD 0, \superclass, 0, 0, data_\label + 2
  .long 2, 0, 0, \alignment - 1, 0, 0
  WORD \label
  .section __DATA,__objc_classlist,regular,no_dead_strip
  .p2align WORD_SIZE / 4 + 1
  WORD object_\label
.endm

/* Follow the descriptor of a class that is built AT_RUN_TIME: from its object, or from a pattern. */
.macro built_from_object label
  .long 0
  .long object_\label - .
  .long 0
.endm

.macro built_from_pattern label
  .long 0, 0
  .long pattern\@ - .
  .long 0
pattern\@: .long 0, 0, 0, 0
  .long data_\label - .
.endm

witnesses incomplete, 0, 1, 0, 0x400000
