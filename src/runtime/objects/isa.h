#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "runtime/classes/class.h"
#include "runtime/tagged_pointer.h"
#include "sizing/isa.h"

/// By a pointer's top four bits. The assembly reads it too.
extern "C" const std::array<Class, 16> ivarfit_tagged_classes;

namespace ivarfit::runtime {

#if defined(__x86_64__)
inline constexpr const sizing::IsaLayout& isa_layout = sizing::x86_64_isa;
#elif defined(__aarch64__)
// The older arm64 layout has too few address bits for Linux.
inline constexpr const sizing::IsaLayout& isa_layout = sizing::arm64e_isa;
#else
#error "The runtime supports x86-64 and AArch64"
#endif

/// A copy of an object's first word.
struct Isa {
  static constexpr std::uint64_t one_reference = sizing::unit_of(isa_layout.extra_rc);
  static constexpr std::uint64_t largest_inline_count = sizing::field_value(UINT64_MAX, isa_layout.extra_rc);

  std::uint64_t bits;

  static Isa raw(Class cls) { return {reinterpret_cast<std::uintptr_t>(cls)}; }

  /// A new instance's, given its class's flags.
  static Isa fresh(Class cls, std::uint32_t class_flags) {
    static_assert(isa_layout.has_cxx_dtor == 0 || isa_layout.has_cxx_dtor == class_flag::cxx_destructor);
    return {raw(cls).bits | sizing::fresh_isa_bits(isa_layout) | (class_flags & isa_layout.has_cxx_dtor)};
  }

  Class cls() const { return reinterpret_cast<Class>(bits & isa_layout.class_bits); }
  bool has_any(std::uint64_t flags) const { return (bits & flags) != 0; }
  bool is_packed() const { return has_any(sizing::isa_nonpointer); }

  // These have a meaning only in a packed isa.
  std::uint64_t inline_count() const { return sizing::field_value(bits, isa_layout.extra_rc); }
  bool is_deallocating() const { return !has_any(isa_layout.extra_rc | isa_layout.has_sidetable_rc); }
  Isa with_count(std::uint64_t count) const {
    return {(bits & ~isa_layout.extra_rc) | count * one_reference};
  }
  Isa with(std::uint64_t flags) const { return {bits | flags}; }
  Isa without(std::uint64_t flags) const { return {bits & ~flags}; }
};

inline std::atomic<std::uint64_t>& isa_word(id object) {
  return *reinterpret_cast<std::atomic<std::uint64_t>*>(object);
}

/// For the fast paths, which rule out a tagged pointer as they test for nil.
inline Isa load_untagged_isa(id object, std::memory_order order = std::memory_order_relaxed) {
  return {isa_word(object).load(order)};
}

/// A tagged pointer seems to have a raw isa.
inline Isa load_isa(id object, std::memory_order order = std::memory_order_relaxed) {
  if (is_tagged(object)) [[unlikely]] {
    return Isa::raw(ivarfit_tagged_classes[static_cast<std::size_t>(tag_of(object))]);
  }
  return load_untagged_isa(object, order);
}

inline void store_isa(id object, Isa isa) { isa_word(object).store(isa.bits, std::memory_order_relaxed); }

/// On failure, `expected` becomes what the object holds now.
inline bool replace_isa(id object, Isa& expected, Isa desired,
                        std::memory_order order = std::memory_order_relaxed) {
  return isa_word(object).compare_exchange_weak(expected.bits, desired.bits, order);
}

inline Class class_of(id object) { return load_isa(object).cls(); }

/// Records that deallocation must visit a side table. `flag` is the isa's bit for that table.
inline void mark_in_side_table(id object, std::uint64_t flag) {
  const Isa isa = load_isa(object);
  if (!isa.is_packed()) {
    if (!isa.cls()->has(class_flag::raw_instances_in_side_tables)) {
      isa.cls()->set(class_flag::raw_instances_in_side_tables);
    }
  } else if (!isa.has_any(flag)) {
    isa_word(object).fetch_or(flag, std::memory_order_relaxed);
  }
}

inline bool may_be_in_side_table(id object, std::uint64_t flag) {
  const Isa isa = load_isa(object);
  return isa.is_packed() ? isa.has_any(flag) : isa.cls()->has(class_flag::raw_instances_in_side_tables);
}

}  // namespace ivarfit::runtime
