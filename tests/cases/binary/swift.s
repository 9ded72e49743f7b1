/* What swiftc emits for the Swift in the comments, with the figures of a 64-bit target. */
#include "swift_macros.inc"

module Shop
module __C, imports

/* struct Point { var x: Int8; let y: Int } */
struct Point, 2
  field x, imported=s4Int8V
  field y, "Si", flags=0
stored Point, STRUCT, 16, 8, 0, 0, 8

/* struct Serial { var value: Int } shares a table of the runtime's. */
struct Serial, 1
  field value, "Si"
metadata Serial, STRUCT, "_$sBi64_WV", 0

/* enum Price { case cents(Int), text(String), free } */
enum Price, 2, 1
  field cents, "Si"
  field text, "SS"
  field free
stored Price, ENUM, 17, 8, 253

/* enum List { indirect case node(List), end } */
enum List, 1, 1
  field node, local=List, flags=1
  field end
stored List, ENUM, 8, 8, 0x7ffffffe

/* @objc enum Level: Int16 { case low, high } has no records. */
enum Level, 0, 2, records=0
stored Level, ENUM, 2, 2, 0

/* struct Pair<T> { var first: T; var flag: Bool; struct Link<U> { var pair: Pair; var next: U } } */
struct Pair, 2, GENERIC
parameters 1
  field first, "x"
  field flag, "Sb"
struct Link, 2, GENERIC, Pair
parameters 2
  field pair, local=Pair, after="yxG"
  field next, "qd__"

/* struct Owner<T: AnyObject> { var object: T? } */
struct Owner, 1, GENERIC
parameters 1, class_bound=1
  field object, "xSg"

/* protocol Delegate: AnyObject {}; protocol Drawable {}; @objc protocol Legacy {} */
protocol Delegate, 1
protocol Drawable, 0

/* From C: struct Tint { char r, g, b; } */
struct Tint, 3, IMPORTED, imports, records=0
builtin 3, 1, local=Tint

/* struct Event {
     var flag: Bool; var tint: Tint; var date: Date; var link: Pair<Int16>.Link<Int8>
     var delegate: any Delegate; var drawable: any Drawable; var legacy: any Legacy
   } */
struct Event, 7, AT_RUN_TIME
  field flag, "Sb"
  field tint, local=Tint
  field date, imported=10Foundation4DateV
  field link, local=Link, after="ys5Int16V_s4Int8VG"
  field delegate, local=Delegate, after="_p"
  field drawable, local=Drawable, after="_p"
  field legacy, "4Shop6Legacy_p"
metadata Event, STRUCT, incomplete, 0

/* class Box { var title: String; var open: Bool; var next: Box?; var link: Unmanaged<NSURL> } */
class Box, 4
  field title, "SS"
  field open, "Sb"
  field next, local=Box, after="Sg"
  field link, imported=s9UnmanagedV, after="ySo5NSURLCG"
class_data Box, _TtC4Shop3Box, 0x80, 16, 56, 4
  ivar title, 16, 3, 16
  ivar open, 32, 0, 1
  ivar next, 40, 3, 8
  ivar link, 48, 3, 8
class_object Box

/* @objc(SHCrate) class Crate: Box { var count: Int } */
class Crate, 1, base=Box
  field count, "Si"
class_data Crate, SHCrate, 0x80, 56, 64, 1
  ivar count, 56, 3, 8
class_object Crate, object_Box

/* class Dated { var flag: Bool; var date: Date } */
class Dated, 2, AT_RUN_TIME
built_from_object Dated
  field flag, "Sb"
  field date, imported=10Foundation4DateV
class_data Dated, _TtC4Shop5Dated, 0xc0, 16, 17, 2
  ivar flag, 16, 0, 1
  ivar date, 0, 0, 0
class_object Dated

/* class Parcel: Other.Base { var count: Int } */
class Parcel, 1, under="5Other4BaseC"
  field count, "Si"
class_data Parcel, _TtC4Shop6Parcel, 0x80, 16, 24, 1
  ivar count, 16, 3, 8
class_object Parcel, "_$s5Other4BaseCN"

/* class Cell<T> { var value: T }; class Label: Cell<String> { var flag: Bool }. Neither is in the class list. */
class Cell, 1, GENERIC
parameters 1
  field value, "x"
class Label, 1, (AT_RUN_TIME + RESILIENT_SUPERCLASS), base=Cell, after="ySSG"
built_from_pattern Label
  field flag, "Sb"
class_data Label, _TtC4Shop5Label, 0x80, 0, 0, 1
  ivar flag, 0, 0, 1

/* actor Counter { var count: Int } */
class Counter, 2, ACTOR
  field "$defaultActor", "BD"
  field count, "Si"
class_data Counter, _TtC4Shop7Counter, 0x80, 16, 120, 2
  ivar "$defaultActor", , 4, 96
  ivar count, 112, 3, 8
class_object Counter, alignment=16

/* In two files: private class Hidden {...} and private struct Key {...}, and a struct that holds the second Key. */
anonymous one_file
anonymous other_file
class Hidden1, 0, parent=one_file, name=Hidden
class_data Hidden1, _TtC4ShopP3_AA6Hidden, 0x80, 16, 16, 0
class_object Hidden1
class Hidden2, 1, parent=other_file, name=Hidden
  field count, "Si"
class_data Hidden2, _TtC4ShopP3_BB6Hidden, 0x80, 16, 24, 1
  ivar count, 16, 3, 8
class_object Hidden2
struct Key1, 1, parent=one_file, name=Key
  field flag, "Sb"
stored Key1, STRUCT, 1, 1, 254, 0
struct Key2, 1, parent=other_file, name=Key
  field text, "SS"
stored Key2, STRUCT, 16, 8, 0x7fffffff, 0
struct Entry, 2, AT_RUN_TIME
  field date, imported=10Foundation4DateV
  field key, local=Key2

/* struct Lock { var state: Int }, where only a symbol spells the type, as for a noncopyable one. */
struct Lock, 1, AT_RUN_TIME
  hidden_field state, Si

/* A stub: its isa is 1, and a function that builds the class follows. */
.section __DATA,__data
.p2align 3
stub: WORD 1, 0
.section __DATA,__objc_classlist,regular,no_dead_strip
  WORD stub
