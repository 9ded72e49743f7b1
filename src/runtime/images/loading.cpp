// Bringing images into the runtime. As on Apple's platforms, all the images that load together are read
// before any of them runs code, so a library's +load already sees the executable's classes and categories.
#include <objc/objc-internal.h>
#include <pthread.h>

#include <cstring>
#include <queue>
#include <unordered_map>

#include "runtime/classes/protocol.h"
#include "runtime/classes/realize.h"
#include "runtime/dispatch/initialize.h"
#include "runtime/dispatch/selectors.h"
#include "runtime/dispatch/send.h"
#include "runtime/dispatch/shortcuts.h"
#include "runtime/images/image_scan.h"
#include "runtime/images/load_callbacks.h"
#include "runtime/inspect/heap_report.h"
#include "runtime/inspect/trace.h"
#include "runtime/language/exceptions.h"
#include "runtime/language/synchronized.h"
#include "runtime/support/fatal.h"
#include "runtime/support/locks.h"

extern objc_class ns_object_class asm("OBJC_CLASS_$_NSObject");

namespace ivarfit::runtime {
namespace {

void start_runtime() {
  prepare_sends();
  register_known_selectors();
  protect_locks_across_fork();
  pthread_atfork(nullptr, nullptr, abandon_other_threads_initializers);
  pthread_atfork(nullptr, nullptr, abandon_other_threads_monitors);
  report_uncaught_exceptions();
  read_trace_setting();
  read_heap_setting();
}

/// A class is as good as absent if it descends from a weakly linked class that is missing.
bool lacks_superclass(Class cls) {
  while (cls->superclass != nullptr) cls = cls->superclass;
  return (cls->description().flags & ClassDescription::root) == 0;
}

using ImageOfClass = std::unordered_map<Class, const Image*>;

void realize_with_superclasses(Class cls, const ImageOfClass& images) {
  if (cls->is_realized()) return;
  const auto found = images.find(cls);
  if (found == images.end()) report_unregistered_class(cls);
  if (cls->superclass != nullptr) realize_with_superclasses(cls->superclass, images);
  realize_compiled_class(cls, found->second->name);
  if (cls == &ns_object_class) remember_default_methods(cls);
}

void fix_references(const Image& image) {
  for (SEL& selector : image.selector_references) selector = sel_registerName(name_of(selector));
  for (ProtocolRecord* protocol : image.protocols) canonical_protocol(protocol);
  for (ProtocolRecord*& protocol : image.protocol_references) protocol = canonical_protocol(protocol);
  for (Class& cls : image.class_references) {
    if (cls != nullptr && lacks_superclass(cls)) cls = nullptr;
  }
}

bool is_present(Class cls) { return cls != nullptr && !lacks_superclass(cls); }

void read_images(const std::vector<FoundImage>& found) {
  const std::lock_guard lock(metadata_lock);
  ImageOfClass images;
  for (const auto& [image, path] : found) {
    image->name = strdup(path.c_str());
    image_names().push_back(image->name);
    fix_references(*image);
    for (Class cls : image->classes) images.emplace(cls, image);
  }
  for (const auto& [image, path] : found) {
    for (Class cls : image->classes) {
      if (is_present(cls)) realize_with_superclasses(cls, images);
    }
  }
  for (const auto& [image, path] : found) {
    for (const CategoryRecord* category : image->categories) {
      if (is_present(category->cls)) attach_category(*category);
    }
  }
}

/// +load is called, not sent: it is never inherited, a category's does not replace its class's, and it does
/// not set off +initialize.
void call_load(Class cls, MethodList* class_methods) {
  for (objc_method& method : entries(class_methods)) {
    if (method.name == selectors.load) call<void>(implementation_of(&method), cls, selectors.load);
  }
}

void load_with_superclasses(Class cls) {
  if (cls == nullptr || cls->has(class_flag::load_was_sent)) return;
  cls->set(class_flag::load_was_sent);
  load_with_superclasses(cls->superclass);
  call_load(cls, cls->isa->description().methods);
}

void call_load_methods(const Image& image) {
  for (Class cls : image.loading_classes) {
    if (is_present(cls)) load_with_superclasses(cls);
  }
  for (const CategoryRecord* category : image.loading_categories) {
    if (!is_present(category->cls)) continue;
    load_with_superclasses(category->cls);
    call_load(category->cls, category->class_methods);
  }
}

/// A +load may open a library. That library's +load methods wait until the running image's are done.
void call_load_methods_in_turn(const Image& image) {
  static constinit thread_local std::queue<const Image*>* waiting = nullptr;
  if (waiting != nullptr) return waiting->push(&image);
  std::queue<const Image*> images({&image});
  waiting = &images;
  for (; !images.empty(); images.pop()) {
    void* pool = objc_autoreleasePoolPush();
    call_load_methods(*images.front());
    objc_autoreleasePoolPop(pool);
  }
  waiting = nullptr;
}

}  // namespace
}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

// The dynamic loader runs constructors on one thread at a time, so this needs no lock of its own.
void ivarfit_register_image(Image* image) {
  if (selectors.load == nullptr) start_runtime();
  if (image->name == nullptr) read_images(find_new_images());
  if (image->name == nullptr) {
    fatal("an image has lost its .note.ivarfit section, which the runtime needs; do not strip or discard it");
  }

  announce_image(*image);
  call_load_methods_in_turn(*image);
}
