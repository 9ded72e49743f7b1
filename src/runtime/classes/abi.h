#pragma once

#include <objc/runtime.h>

#include <atomic>
#include <cstdint>
#include <span>

// The metadata that Clang emits for Apple's non-fragile ABI. On ELF all of it is writable, except strings
// and the offsets of ivars that can never slide.

struct objc_method {
  /// A plain string until the runtime replaces it with the selector of that name.
  SEL name;
  const char* types;
  IMP imp;
};

struct objc_ivar {
  /// The variable that compiled code reads. It is 8 bytes wide on x86-64, but 4 are enough to write.
  /// Null for an anonymous bit-field.
  std::uint32_t* offset;
  const char* name;
  const char* type;
  std::uint32_t log2_alignment;
  std::uint32_t size;

  std::uint64_t alignment() const {
    return log2_alignment == UINT32_MAX ? sizeof(void*) : std::uint64_t{1} << log2_alignment;
  }
};

struct objc_property {
  const char* name;
  const char* attributes;
};

namespace ivarfit::runtime {

/// The header of a list of methods, ivars or properties. The entries follow it.
template <typename Entry>
struct EntryList {
  std::uint32_t entry_size;
  std::uint32_t count;
};

template <typename Entry>
std::span<Entry> entries(EntryList<Entry>* list) {
  if (list == nullptr) return {};
  return {reinterpret_cast<Entry*>(list + 1), list->count};
}

using MethodList = EntryList<objc_method>;
using PropertyList = EntryList<objc_property>;

struct ProtocolRecord;

struct ProtocolList {
  std::uintptr_t count;
};

inline std::span<ProtocolRecord*> entries(ProtocolList* list) {
  if (list == nullptr) return {};
  return {reinterpret_cast<ProtocolRecord**>(list + 1), list->count};
}

struct ProtocolData;

/// Every image that mentions a protocol has its own record of it.
struct ProtocolRecord : objc_object {
  const char* name;
  ProtocolList* protocols;
  /// Required instance, required class, optional instance, optional class.
  MethodList* methods[4];
  PropertyList* instance_properties;
  std::uint32_t size;
  std::uint32_t flags;
  /// One for each method, in the order of the four lists.
  const char** extended_types;
  /// The compiler leaves this word null, for the runtime's use.
  ProtocolData* data;
  PropertyList* class_properties;
};

/// What the compiler says of a class or a metaclass; Apple calls it class_ro_t.
struct ClassDescription {
  static constexpr std::uint32_t metaclass = 0x1;
  static constexpr std::uint32_t root = 0x2;
  static constexpr std::uint32_t compiled_with_arc = 0x80;
  static constexpr std::uint32_t weak_ivars_without_arc = 0x200;

  std::uint32_t flags;
  /// The offset of the first of the class's own ivars.
  std::uint32_t instance_start;
  /// The end of the last ivar, with no padding.
  std::uint32_t unaligned_size;
  const std::uint8_t* strong_layout;
  const char* name;
  MethodList* methods;
  ProtocolList* protocols;
  EntryList<objc_ivar>* ivars;
  const std::uint8_t* weak_layout;
  PropertyList* properties;
};

struct CategoryRecord {
  const char* name;
  /// Null when the class is weakly linked and missing.
  Class cls;
  MethodList* instance_methods;
  MethodList* class_methods;
  ProtocolList* protocols;
  PropertyList* instance_properties;
  PropertyList* class_properties;
};

static_assert(sizeof(objc_ivar) == 32 && sizeof(ProtocolRecord) == 96 && sizeof(ClassDescription) == 72);

/// Implementations are replaced while other threads read them.
inline IMP implementation_of(Method method) {
  return std::atomic_ref(method->imp).load(std::memory_order_acquire);
}

}  // namespace ivarfit::runtime
