#include "swift/demangle/demangler.h"

namespace ivarfit::swift {

/// Ends an entity whose own parts have been popped. The types within it are named after what is around it.
void Demangler::push_entity() {
  push({.role = Role::context, .text = pop_context().text, .is_private = true});
}

/// Either `y`, or for each parameter a name or `_`.
void Demangler::pop_labels(TypeRef function) {
  if (pop_if(Role::empty_list) || function->node != Node::function) return;
  for (std::size_t left = function->children.size(); left != 0; --left) {
    if (!pop_if(Role::first_element)) pop(Role::name);
  }
}

void Demangler::function_entity() {
  pop_if(Role::signature);
  function(Convention::swift);
  pop_labels(pop_type());
  pop(Role::name);
  push_entity();
}

void Demangler::storage_entity(bool is_subscript) {
  if (is_subscript) pop_if(Role::file_discriminator);
  pop_labels(pop_type());
  if (!is_subscript) pop(Role::name);
  // The accessor. An addressor has a second letter.
  if (const char accessor = cursor_.next(); accessor == 'a' || accessor == 'l') cursor_.next();
  push_entity();
}

void Demangler::special_entity() {
  switch (cursor_.next()) {
    // Initializers.
    case 'C':
    case 'c':
      pop_if(Role::file_discriminator);
      pop_labels(pop_type());
      break;
    // Closures.
    case 'U':
    case 'u':
      cursor_.index();
      pop_type();
      break;
    // A default argument.
    case 'A': cursor_.index(); break;
    // Deinitializers, and the code that gives properties their first values.
    case 'D':
    case 'd':
    case 'E':
    case 'e':
    case 'F':
    case 'i':
    case 'P':
    case 'W':
    case 'Z': break;
    default: cursor_.refuse();
  }
  push_entity();
}

}  // namespace ivarfit::swift
