// Listing and adding ivars.
#include <cstring>
#include <string_view>

#include "runtime/classes/class.h"
#include "runtime/dispatch/shortcuts.h"
#include "runtime/support/copied_list.h"
#include "runtime/support/fatal.h"
#include "runtime/support/locks.h"

namespace ivarfit::runtime {
namespace {

Ivar find_own_ivar(Class cls, std::string_view name) {
  for (Ivar ivar : cls->data().ivars) {
    if (ivar->name != nullptr && ivar->name == name) return ivar;
  }
  return nullptr;
}

void set_ivar_layout(Class cls, const std::uint8_t* ClassDescription::* which, const std::uint8_t* layout) {
  if (cls == nullptr) return;
  const std::lock_guard lock(metadata_lock);
  if (!cls->has(class_flag::under_construction)) {
    warn("cannot set an ivar layout for class %s, which is already registered", cls->name());
    return;
  }
  ClassData& data = cls->data();
  const char* copy =
      layout == nullptr ? nullptr : data.keepsakes.keep_text(reinterpret_cast<const char*>(layout));
  data.description.*which = reinterpret_cast<const std::uint8_t*>(copy);
}

}  // namespace
}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

Ivar class_getInstanceVariable(Class cls, const char* name) {
  if (name == nullptr) return nullptr;
  const std::lock_guard lock(metadata_lock);
  for (; cls != nullptr; cls = cls->superclass) {
    if (Ivar ivar = find_own_ivar(cls, name)) return ivar;
  }
  return nullptr;
}

Ivar class_getClassVariable(Class cls, const char* name) {
  return cls == nullptr ? nullptr : class_getInstanceVariable(cls->isa, name);
}

Ivar* class_copyIvarList(Class cls, unsigned int* count) {
  if (cls == nullptr) return no_list(count);
  const std::lock_guard lock(metadata_lock);
  return copied_list(cls->data().ivars, count);
}

BOOL class_addIvar(Class cls, const char* name, size_t size, uint8_t log2_alignment, const char* types) {
  if (cls == nullptr || size > UINT32_MAX || log2_alignment >= 32) return NO;
  const bool is_named = name != nullptr && *name != '\0';
  const std::lock_guard lock(metadata_lock);
  if (!cls->has(class_flag::under_construction)) return NO;
  if (is_named && find_own_ivar(cls, name) != nullptr) return NO;

  const std::uint64_t offset =
      ivarfit::sizing::align_up(cls->unaligned_size(), std::uint64_t{1} << log2_alignment);
  if (offset + size > UINT32_MAX) return NO;

  ClassData& data = cls->data();
  data.ivars.push_back(data.keepsakes.keep(objc_ivar{
      .offset = data.keepsakes.keep(static_cast<std::uint32_t>(offset)),
      .name = is_named ? data.keepsakes.keep_text(name) : nullptr,
      .type = data.keepsakes.keep_text(types == nullptr ? "" : types),
      .log2_alignment = log2_alignment,
      .size = static_cast<std::uint32_t>(size),
  }));
  data.description.unaligned_size = static_cast<std::uint32_t>(offset + size);
  cls->fast_size_bits = ivarfit::sizing::fast_size_bits(offset + size);
  refresh_shortcuts(cls);
  return YES;
}

const uint8_t* class_getIvarLayout(Class cls) {
  return cls == nullptr ? nullptr : cls->description().strong_layout;
}

const uint8_t* class_getWeakIvarLayout(Class cls) {
  return cls == nullptr ? nullptr : cls->description().weak_layout;
}

void class_setIvarLayout(Class cls, const uint8_t* layout) {
  set_ivar_layout(cls, &ClassDescription::strong_layout, layout);
}

void class_setWeakIvarLayout(Class cls, const uint8_t* layout) {
  set_ivar_layout(cls, &ClassDescription::weak_layout, layout);
}

const char* ivar_getName(Ivar ivar) { return ivar == nullptr ? nullptr : ivar->name; }

const char* ivar_getTypeEncoding(Ivar ivar) { return ivar == nullptr ? nullptr : ivar->type; }

ptrdiff_t ivar_getOffset(Ivar ivar) { return ivar == nullptr ? 0 : *ivar->offset; }
