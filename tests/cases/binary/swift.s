/* What swiftc emits for the classes below, written out by hand for 64-bit targets.

     class Box { var title: String; var open: Bool; var next: Box?; var link: Unmanaged<Foundation.URL> }
     class Crate: Box { var count: Int }
     class Dated { var date: Date }               // laid out at run time
     class Parcel: Other.Base { var count: Int }
     class Generic<T> {}                          // has no class in the file
     private class Hidden { ... }                 // twice, in two files */

.macro string name, text
  .section __TEXT,__cstring
\name: .asciz "\text"
.endm

.macro ivar name, offset, log2_alignment, size
  .pushsection __DATA,__data
  .p2align 3
offset\@: .quad \offset
  .popsection
  .quad offset\@, \name, empty
  .long \log2_alignment, \size
.endm

.macro class label, name, superclass, flags, start, size, ivars, descriptor
  .section __DATA,__objc_const
  .p2align 3
data_\label:
  .long \flags, \start, \size, 0
  .quad 0, \name, 0, 0, \ivars, 0, 0
  .section __DATA,__data
  .p2align 3
\label:
  .quad 0, \superclass, 0, 0, data_\label + 2
  .long 2, 0, \size, 7, 0, 0
  .quad \descriptor
  .section __DATA_CONST,__objc_classlist,regular,no_dead_strip
  .p2align 3
  .quad \label
.endm

string empty, ""
string module_name, "Shop"
string box_name, "Box"
string generic_name, "Generic"
string title, "title"
string open, "open"
string next, "next"
string link, "link"
string count, "count"
string date, "date"
string box_runtime_name, "_TtC4Shop3Box"
string crate_runtime_name, "_TtC4Shop5Crate"
string dated_runtime_name, "_TtC4Shop5Dated"
string parcel_runtime_name, "_TtC4Shop6Parcel"
string hidden1_runtime_name, "_TtC4ShopP3_AA6Hidden"
string hidden2_runtime_name, "_TtC4ShopP3_BB6Hidden"

.section __DATA,__const
.p2align 3
url_slot: .quad "_$s10Foundation3URLVMn"

.section __TEXT,__swift5_typeref
string_type: .asciz "SS"
bool_type: .asciz "Sb"
box_type: .byte 1
  .long box_descriptor - .
  .asciz "Sg"
link_type: .ascii "s9UnmanagedVy"
  .byte 2
  .long url_slot - .
  .asciz "G"

.section __TEXT,__swift5_fieldmd
.p2align 2
box_fields:
  .long 0, 0
  .short 1, 12
  .long 4
.macro field type, name
  .long 2
  .long \type - .
  .long \name - .
.endm
  field string_type, title
  field bool_type, open
  field box_type, next
  field link_type, link

.section __TEXT,__const
.p2align 2
module: .long 0, 0
  .long module_name - .
box_descriptor: .long 0x80000050
  .long module - .
  .long box_name - .
  .long 0
  .long box_fields - .
generic_descriptor: .long 0x800000d0
  .long module - .
  .long generic_name - .
  .long 0, 0

.section __TEXT,__swift5_types,regular,no_dead_strip
.p2align 2
types:
  .long box_descriptor - .
  .long generic_descriptor - .

.section __DATA,__objc_const
.p2align 3
box_ivars: .long 32, 4
  ivar title, 16, 3, 16
  ivar open, 32, 0, 1
  ivar next, 40, 3, 8
  ivar link, 48, 3, 8
crate_ivars: .long 32, 1
  ivar count, 56, 3, 8
dated_ivars: .long 32, 1
  ivar date, 0, 0, 0
count_ivars: .long 32, 1
  ivar count, 16, 3, 8

class box, box_runtime_name, _OBJC_CLASS_$__TtCs12_SwiftObject, 0x80, 16, 56, box_ivars, box_descriptor
class crate, crate_runtime_name, box, 0x80, 56, 64, crate_ivars, 0
class dated, dated_runtime_name, _OBJC_CLASS_$__TtCs12_SwiftObject, 0xc0, 16, 16, dated_ivars, 0
class parcel, parcel_runtime_name, _$s5Other4BaseCN, 0x80, 16, 24, count_ivars, 0
class hidden1, hidden1_runtime_name, _OBJC_CLASS_$__TtCs12_SwiftObject, 0x80, 16, 16, 0, 0
class hidden2, hidden2_runtime_name, _OBJC_CLASS_$__TtCs12_SwiftObject, 0x80, 16, 24, count_ivars, 0

/* A stub: its isa is 1, and a function that builds the class follows. */
.section __DATA,__data
stub: .quad 1, 0
.section __DATA_CONST,__objc_classlist,regular,no_dead_strip
  .quad stub
