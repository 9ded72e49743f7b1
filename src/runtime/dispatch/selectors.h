#pragma once

#include <objc/objc.h>

#include <cstddef>

namespace ivarfit::runtime {

/// A selector is the address of the one registered copy of its name. Those copies are aligned to this, so
/// that masking a selector gives the offset of its cache bucket, and its low bits are free for marks.
inline constexpr std::size_t selector_alignment = 16;

inline const char* name_of(SEL selector) { return reinterpret_cast<const char*>(selector); }

/// The selectors that the runtime sends, or looks for.
struct KnownSelectors {
  SEL alloc, alloc_with_zone, new_instance, init, dealloc, copy, copy_with_zone, mutable_copy_with_zone;
  SEL retain, release, autorelease, retain_count, try_retain, is_deallocating;
  SEL allows_weak_reference, retain_weak_reference;
  SEL load, initialize, cxx_construct, cxx_destruct;
  SEL resolve_instance_method, resolve_class_method, forwarding_target, does_not_recognize;
  SEL self, get_class, is_kind_of_class, responds_to_selector;
};

inline constinit KnownSelectors selectors{};

void register_known_selectors();

}  // namespace ivarfit::runtime
