#include "runtime/objects/cxx_ivars.h"

#include "runtime/dispatch/selectors.h"
#include "runtime/dispatch/send.h"
#include "runtime/objects/isa.h"

namespace ivarfit::runtime {
namespace {

Class construct_down_to(id object, Class cls) {
  if (cls == nullptr || !cls->has(class_flag::cxx_constructor)) return nullptr;
  if (Class failed = construct_down_to(object, cls->superclass)) return failed;
  Method constructor = cls->data().cxx_construct;
  if (constructor == nullptr) return nullptr;

  try {
    if (call<id>(implementation_of(constructor), object, selectors.cxx_construct) != nullptr) return nullptr;
  } catch (...) {
    destruct_cxx_ivars(object, cls->superclass);
    throw;
  }
  destruct_cxx_ivars(object, cls->superclass);
  return cls;
}

}  // namespace

Class construct_cxx_ivars(id object) { return construct_down_to(object, class_of(object)); }

void destruct_cxx_ivars(id object, Class cls) {
  for (; cls != nullptr && cls->has(class_flag::cxx_destructor); cls = cls->superclass) {
    if (Method destructor = cls->data().cxx_destruct) {
      call<void>(implementation_of(destructor), object, selectors.cxx_destruct);
    }
  }
}

}  // namespace ivarfit::runtime
