// Linked into every executable and library. On ELF nothing tells the runtime that an image has loaded, so
// the image must say so itself, before its other constructors run.
#include "runtime/images/image.h"

using ivarfit::runtime::CategoryRecord;
using ivarfit::runtime::Image;
using ivarfit::runtime::ProtocolRecord;

// The linker defines these bounds for each section that exists. They are hidden so that each image sees its
// own.
#define SECTION_BOUNDS(Entry, name)                                                              \
  extern Entry name##_start[] asm("__start_" #name) __attribute__((weak, visibility("hidden"))); \
  extern Entry name##_stop[] asm("__stop_" #name) __attribute__((weak, visibility("hidden")))

SECTION_BOUNDS(SEL, objc_selrefs);
SECTION_BOUNDS(Class, objc_classrefs);
SECTION_BOUNDS(ProtocolRecord*, objc_protorefs);
SECTION_BOUNDS(ProtocolRecord*, objc_protolist);
SECTION_BOUNDS(Class, objc_classlist);
SECTION_BOUNDS(CategoryRecord*, objc_catlist);
SECTION_BOUNDS(Class, objc_nlclslist);
SECTION_BOUNDS(CategoryRecord*, objc_nlcatlist);

[[gnu::used, gnu::visibility("hidden")]] constinit Image this_image asm("ivarfit_this_image"){
    .selector_references = {objc_selrefs_start, objc_selrefs_stop},
    .class_references = {objc_classrefs_start, objc_classrefs_stop},
    .protocol_references = {objc_protorefs_start, objc_protorefs_stop},
    .protocols = {objc_protolist_start, objc_protolist_stop},
    .classes = {objc_classlist_start, objc_classlist_stop},
    .categories = {objc_catlist_start, objc_catlist_stop},
    .loading_classes = {objc_nlclslist_start, objc_nlclslist_stop},
    .loading_categories = {objc_nlcatlist_start, objc_nlcatlist_stop},
};

static_assert(sizeof(ivarfit::runtime::image_note_name) == 8 && ivarfit::runtime::image_note_type == 1);
asm(R"(
  .pushsection .note.ivarfit, "a", %note
  .p2align 2
  .long 8, 4, 1
  .asciz "ivarfit"
  .long ivarfit_this_image - .
  .popsection
)");

namespace {

[[gnu::constructor(101)]] void register_this_image() { ivarfit_register_image(&this_image); }

}  // namespace
