#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <thread>
#include <vector>

#include "runtime/classes/abi.h"
#include "runtime/classes/method_table.h"
#include "runtime/support/keepsakes.h"
#include "sizing/instance_size.h"

namespace ivarfit::runtime {

struct MethodCache;

namespace class_flag {

inline constexpr std::uint32_t realized = 1 << 0;
inline constexpr std::uint32_t metaclass = 1 << 1;
/// These two are inherited. The first sits where x86-64's isa wants it.
inline constexpr std::uint32_t cxx_destructor = 1 << 2;
inline constexpr std::uint32_t cxx_constructor = 1 << 3;
/// Made by objc_allocateClassPair or objc_duplicateClass.
inline constexpr std::uint32_t dynamic = 1 << 4;
inline constexpr std::uint32_t under_construction = 1 << 5;
inline constexpr std::uint32_t load_was_sent = 1 << 6;
/// Kept on the metaclass.
inline constexpr std::uint32_t initialized = 1 << 7;
/// A raw isa has no bits to say that its object is in a side table, so its class says that one may be.
inline constexpr std::uint32_t raw_instances_in_side_tables = 1 << 8;

// The class is initialized and inherits NSObject's own code for the job, so no message need be sent.
inline constexpr std::uint32_t default_alloc = 1 << 9;
inline constexpr std::uint32_t default_init = 1 << 10;
inline constexpr std::uint32_t default_counting = 1 << 11;
inline constexpr std::uint32_t default_dealloc = 1 << 12;
/// Making an instance is taking a nano slot and writing an isa: no constructor runs, and nothing is traced.
inline constexpr std::uint32_t plain_instances = 1 << 13;
/// Destroying an instance with no side-table entries is freeing it.
inline constexpr std::uint32_t plain_dealloc = 1 << 14;

/// Adopts IvarfitStandIn.
inline constexpr std::uint32_t stand_in = 1 << 15;
/// It or a superclass does.
inline constexpr std::uint32_t stand_in_layout = 1 << 16;
inline constexpr std::uint32_t stand_in_noted = 1 << 17;

inline constexpr std::uint32_t inherited = cxx_destructor | cxx_constructor | stand_in_layout;
inline constexpr std::uint32_t shortcuts =
    default_alloc | default_init | default_counting | default_dealloc | plain_instances | plain_dealloc;

}  // namespace class_flag

/// What the runtime adds to a class or a metaclass when it realizes it. Guarded by metadata_lock.
struct ClassData {
  ClassDescription description;
  /// Itself for a class; for a metaclass, the class whose metaclass it is.
  Class instance_class = nullptr;
  /// A root class counts its own metaclass among these.
  std::vector<Class> subclasses;

  MethodTable methods;
  std::vector<Ivar> ivars;
  /// The latest additions come first.
  std::vector<objc_property_t> properties;
  std::vector<ProtocolRecord*> protocols;

  /// The class's own, never inherited.
  Method cxx_construct = nullptr;
  Method cxx_destruct = nullptr;

  /// The path of the executable or library that defines the class.
  const char* image_name = nullptr;
  int version = 0;
  Keepsakes keepsakes;

  // On a metaclass, guarded by initialize_lock.
  std::thread::id initializing_thread;
  std::vector<Class> finished_before_this;
  bool initializer_lost_in_fork = false;
};

[[noreturn]] void report_unregistered_class(Class cls);

}  // namespace ivarfit::runtime

struct objc_class : objc_object {
  Class superclass;
  std::atomic<ivarfit::runtime::MethodCache*> cache;

  // The compiler leaves this word zero.
  std::atomic<std::uint32_t> flags;
  /// See sizing::fast_size_bits. Zero sends allocation down the slow path.
  std::uint16_t fast_size_bits;

  union {
    ivarfit::runtime::ClassDescription* compiled;
    ivarfit::runtime::ClassData* realized_data;
  };

  /// Whether all the flags in `wanted` are set.
  bool has(std::uint32_t wanted) const { return (flags.load(std::memory_order_acquire) & wanted) == wanted; }
  void set(std::uint32_t added) { flags.fetch_or(added, std::memory_order_release); }
  void clear(std::uint32_t removed) { flags.fetch_and(~removed, std::memory_order_release); }

  bool is_realized() const { return has(ivarfit::runtime::class_flag::realized); }

  /// Every image's classes are realized as it loads, so one that is not was never registered.
  ivarfit::runtime::ClassData& data() {
    if (!is_realized()) ivarfit::runtime::report_unregistered_class(this);
    return *realized_data;
  }

  const ivarfit::runtime::ClassDescription& description() const {
    return is_realized() ? realized_data->description : *compiled;
  }

  const char* name() const { return description().name; }
  bool is_metaclass() const {
    return (description().flags & ivarfit::runtime::ClassDescription::metaclass) != 0;
  }
  Class metaclass() { return is_metaclass() ? this : isa; }
  bool is_initialized() { return metaclass()->has(ivarfit::runtime::class_flag::initialized); }

  std::uint32_t unaligned_size() { return data().description.unaligned_size; }
  std::size_t instance_size() { return ivarfit::sizing::instance_size(unaligned_size(), sizeof(void*)); }

  bool descends_from(Class ancestor) const {
    for (const objc_class* cls = this; cls != nullptr; cls = cls->superclass) {
      if (cls == ancestor) return true;
    }
    return false;
  }
};

static_assert(sizeof(objc_class) == 40);
