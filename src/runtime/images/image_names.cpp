// Which image defines which class.
#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <cstring>
#include <string_view>

#include "runtime/bridge.h"
#include "runtime/classes/class_table.h"
#include "runtime/images/image_scan.h"
#include "runtime/support/copied_list.h"
#include "runtime/support/locks.h"

namespace ivarfit::runtime {
namespace {

constinit std::atomic<objc_hook_getImageName> image_name_hook = +[](Class cls, const char** result) -> BOOL {
  *result = cls->data().image_name;
  return *result != nullptr;
};

std::vector<Class> classes_now() {
  const std::lock_guard lock(metadata_lock);
  return all_classes();
}

/// Null for an address on the heap, such as that of a class made at run time.
const link_map* image_holding(const void* address) {
  Dl_info symbol;
  void* image = nullptr;
  return dladdr1(address, &symbol, &image, RTLD_DL_LINKMAP) == 0 ? nullptr : static_cast<link_map*>(image);
}

const link_map* image_of_handle(const void* handle) {
  link_map* image = nullptr;
  dlinfo(const_cast<void*>(handle), RTLD_DI_LINKMAP, static_cast<void*>(&image));
  return image;
}

}  // namespace
}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

const char* class_getImageName(Class cls) {
  const char* name = nullptr;
  return cls != nullptr && image_name_hook.load()(cls, &name) ? name : nullptr;
}

void objc_setHook_getImageName(objc_hook_getImageName hook, objc_hook_getImageName* previous) {
  *previous = image_name_hook.load();
  while (!image_name_hook.compare_exchange_weak(*previous, hook)) {
  }
}

const char** objc_copyImageNames(unsigned int* count) {
  const std::lock_guard lock(metadata_lock);
  return copied_list(image_names(), count);
}

const char** objc_copyClassNamesForImage(const char* image, unsigned int* count) {
  if (image == nullptr) return no_list(count);
  const std::lock_guard lock(metadata_lock);
  std::vector<const char*> names;
  for (Class cls : all_classes()) {
    const char* home = cls->data().image_name;
    if (home != nullptr && std::strcmp(home, image) == 0) names.push_back(cls->name());
  }
  return copied_list(names, count);
}

void objc_enumerateClasses(const void* image, const char* name_prefix, Protocol* conforming_to,
                           Class subclassing, void (^OBJC_NOESCAPE visit)(Class cls, BOOL* stop)) {
  const link_map* wanted = nullptr;
  if (image != OBJC_DYNAMIC_CLASSES) {
    wanted = image == nullptr ? image_holding(__builtin_return_address(0)) : image_of_handle(image);
  }
  BOOL stop = NO;
  for (Class cls : classes_now()) {
    if (cls->has(class_flag::under_construction)) continue;
    if (name_prefix != nullptr && !std::string_view(cls->name()).starts_with(name_prefix)) continue;
    if (subclassing != nullptr && (cls == subclassing || !cls->descends_from(subclassing))) continue;
    if (conforming_to != nullptr && !inherits_protocol(cls, conforming_to)) continue;
    if (image_holding(cls) != wanted) continue;
    visit(cls, &stop);
    if (stop) return;
  }
}
