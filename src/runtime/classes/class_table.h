#pragma once

#include <string_view>
#include <vector>

#include "runtime/classes/class.h"

// Classes by name, and the tree that they form. The caller holds metadata_lock.
namespace ivarfit::runtime {

/// Finds classes under construction too.
Class find_class(std::string_view name);

/// Lists the class. If its name is taken, the class that took it keeps it.
void add_class(Class cls);
/// Gives the name to this class, whichever has it now.
void take_name(Class cls);
void remove_class(Class cls);

/// Without metaclasses, in the order of their arrival.
const std::vector<Class>& all_classes();

/// Whether `address` is that of a class or a metaclass, without reading it. Takes the lock itself.
bool is_known_class(Class address);

/// Records the class in its superclass's list of subclasses, or removes it.
void link_to_superclass(Class cls);
void unlink_from_superclass(Class cls);

/// Visits `top` and all that inherits from it, or every class and metaclass if `top` is null.
template <typename Visit>
void for_each_descendant(Class top, Visit visit) {
  if (top == nullptr) {
    for (Class cls : all_classes()) {
      if (cls->superclass == nullptr) for_each_descendant(cls, visit);
    }
    return;
  }
  visit(top);
  for (Class subclass : top->data().subclasses) for_each_descendant(subclass, visit);
}

}  // namespace ivarfit::runtime
