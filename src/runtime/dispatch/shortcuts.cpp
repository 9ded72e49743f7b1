#include "runtime/dispatch/shortcuts.h"

#include <algorithm>
#include <array>

#include "malloc/fast_path.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/dispatch/selectors.h"
#include "runtime/inspect/trace.h"

namespace ivarfit::runtime {
namespace {

struct DefaultMethod {
  SEL KnownSelectors::* selector;
  /// The flag that needs this method to be NSObject's.
  std::uint32_t flag;
  IMP imp = nullptr;

  Method find_in(Class cls) const {
    return find_method(flag == class_flag::default_alloc ? cls->isa : cls, selectors.*selector);
  }
};

constinit std::array default_methods{
    DefaultMethod{&KnownSelectors::alloc, class_flag::default_alloc},
    DefaultMethod{&KnownSelectors::alloc_with_zone, class_flag::default_alloc},
    DefaultMethod{&KnownSelectors::init, class_flag::default_init},
    DefaultMethod{&KnownSelectors::dealloc, class_flag::default_dealloc},
    DefaultMethod{&KnownSelectors::retain, class_flag::default_counting},
    DefaultMethod{&KnownSelectors::release, class_flag::default_counting},
    DefaultMethod{&KnownSelectors::autorelease, class_flag::default_counting},
    DefaultMethod{&KnownSelectors::retain_count, class_flag::default_counting},
    DefaultMethod{&KnownSelectors::try_retain, class_flag::default_counting},
    DefaultMethod{&KnownSelectors::is_deallocating, class_flag::default_counting},
    DefaultMethod{&KnownSelectors::allows_weak_reference, class_flag::default_counting},
    DefaultMethod{&KnownSelectors::retain_weak_reference, class_flag::default_counting},
};

std::uint32_t shortcuts_of(Class cls) {
  std::uint32_t flags = class_flag::shortcuts;
  for (const DefaultMethod& expected : default_methods) {
    Method actual = expected.find_in(cls);
    if (actual == nullptr || actual->imp != expected.imp) flags &= ~expected.flag;
  }
  if (cls->has(class_flag::cxx_constructor) || is_tracing || cls->fast_size_bits == 0 ||
      sizing::fast_request(cls->fast_size_bits) > nano::nano_max) {
    flags &= ~class_flag::plain_instances;
  }
  if (cls->has(class_flag::cxx_destructor) || (flags & class_flag::default_dealloc) == 0) {
    flags &= ~class_flag::plain_dealloc;
  }
  return flags;
}

}  // namespace

void remember_default_methods(Class ns_object) {
  for (DefaultMethod& method : default_methods) method.imp = method.find_in(ns_object)->imp;
}

bool has_shortcut(SEL selector) {
  return std::ranges::any_of(default_methods, [selector](const DefaultMethod& method) {
    return selectors.*method.selector == selector;
  });
}

void refresh_shortcuts(Class cls) {
  // Until then every operation is a message, and the first one sends +initialize.
  if (!cls->is_initialized()) return;
  cls = cls->data().instance_class;
  // A duplicate would not hear of changes to the metaclass that it borrows.
  if (cls->isa->data().instance_class != cls) return;

  const std::uint32_t flags = shortcuts_of(cls);
  cls->clear(class_flag::shortcuts & ~flags);
  cls->set(flags);
}

}  // namespace ivarfit::runtime
