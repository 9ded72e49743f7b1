// Classes made at run time.
#include <cstdlib>
#include <cstring>

#include "runtime/classes/class_table.h"
#include "runtime/classes/realize.h"
#include "runtime/dispatch/method_cache.h"
#include "runtime/support/fatal.h"
#include "runtime/support/locks.h"

namespace ivarfit::runtime {
namespace {

/// A class object is an instance of its metaclass, so its extra bytes are its indexed ivars.
Class allocate_class_object(std::size_t extra_bytes) {
  std::size_t size = 0;
  if (__builtin_add_overflow(sizeof(objc_class), extra_bytes, &size)) return nullptr;
  auto* cls = static_cast<Class>(std::calloc(1, size));
  if (cls == nullptr) return nullptr;
  cls->cache = empty_cache();
  cls->flags = class_flag::dynamic;
  return cls;
}

ClassData& install_named(Class cls, Class instance_class, const ClassDescription& description,
                         const char* name) {
  ClassData& data = install_class_data(cls, instance_class, description);
  data.description.name = data.keepsakes.keep_text(name);
  return data;
}

bool may_dispose(Class cls) {
  const std::lock_guard lock(metadata_lock);
  if (!cls->has(class_flag::dynamic) || cls->is_metaclass()) {
    warn("objc_disposeClassPair: %s is not a class that objc_allocateClassPair returned", cls->name());
    return false;
  }
  for (Class subclass : cls->data().subclasses) {
    if (subclass == cls->isa) continue;
    warn("objc_disposeClassPair: class %s stays, because %s inherits from it", cls->name(), subclass->name());
    return false;
  }
  return true;
}

void free_class_object(Class cls) {
  free_caches(cls);
  delete cls->realized_data;
  std::free(cls);
}

}  // namespace
}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

Class objc_allocateClassPair(Class superclass, const char* name, size_t extra_bytes) {
  if (name == nullptr) return nullptr;
  const std::lock_guard lock(metadata_lock);
  if (find_class(name) != nullptr) return nullptr;
  if (superclass != nullptr &&
      (superclass->has(class_flag::under_construction) || superclass->is_metaclass())) {
    return nullptr;
  }

  Class cls = allocate_class_object(extra_bytes);
  Class meta = allocate_class_object(extra_bytes);
  if (cls == nullptr || meta == nullptr) {
    std::free(cls);
    std::free(meta);
    return nullptr;
  }
  const bool is_root = superclass == nullptr;
  cls->isa = meta;
  cls->superclass = superclass;
  meta->isa = is_root ? meta : superclass->isa->isa;
  meta->superclass = is_root ? cls : superclass->isa;

  const std::uint32_t root_flag = is_root ? ClassDescription::root : 0;
  const std::uint32_t size = is_root ? sizeof(objc_object) : superclass->unaligned_size();
  install_named(cls, cls, {.flags = root_flag, .instance_start = is_root ? 0 : size, .unaligned_size = size},
                name);
  install_named(meta, cls,
                {.flags = root_flag | ClassDescription::metaclass,
                 .instance_start = sizeof(objc_class),
                 .unaligned_size = sizeof(objc_class)},
                name);
  cls->set(class_flag::under_construction);
  add_class(cls);
  return cls;
}

void objc_registerClassPair(Class cls) {
  if (cls == nullptr) return;
  const std::lock_guard lock(metadata_lock);
  if (!cls->has(class_flag::under_construction)) {
    warn(
        "objc_registerClassPair: class %s %s", cls->name(),
        cls->has(class_flag::dynamic) ? "is already registered" : "did not come from objc_allocateClassPair");
  }
  cls->clear(class_flag::under_construction);
}

void objc_disposeClassPair(Class cls) {
  if (cls == nullptr || !may_dispose(cls)) return;
  // A class is an object too, and may have associations and weak references.
  objc_destructInstance(cls);
  Class meta = cls->isa;
  // A duplicate borrows its metaclass.
  const bool owns_metaclass = meta->data().instance_class == cls;
  if (owns_metaclass) objc_destructInstance(meta);

  const std::lock_guard lock(metadata_lock);
  remove_class(cls);
  if (owns_metaclass) {
    unlink_from_superclass(meta);
    free_class_object(meta);
  }
  unlink_from_superclass(cls);
  free_class_object(cls);
}

Class objc_duplicateClass(Class original, const char* name, size_t extra_bytes) {
  if (original == nullptr || name == nullptr || original->is_metaclass()) return nullptr;
  const std::lock_guard lock(metadata_lock);
  Class cls = allocate_class_object(extra_bytes);
  if (cls == nullptr) return nullptr;
  cls->isa = original->isa;
  cls->superclass = original->superclass;
  cls->fast_size_bits = original->fast_size_bits;
  cls->set(original->flags & class_flag::inherited);

  const ClassData& source = original->data();
  ClassData& data = install_named(cls, cls, source.description, name);
  data.ivars = source.ivars;
  data.properties = source.properties;
  data.protocols = source.protocols;
  data.cxx_construct = source.cxx_construct;
  data.cxx_destruct = source.cxx_destruct;
  data.version = source.version;
  const std::vector<Method> methods = source.methods.in_search_order();
  std::for_each(methods.rbegin(), methods.rend(),
                [&](Method method) { data.methods.add_copy(*method, cls); });
  add_class(cls);
  return cls;
}
