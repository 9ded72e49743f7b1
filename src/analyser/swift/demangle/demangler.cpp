#include "swift/demangle/demangler.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include "support/error.h"
#include "swift/types/spelling.h"

namespace ivarfit::swift {

TypeRef NameSurroundings::follow(Symbolic /*kind*/, std::size_t /*offset*/) {
  throw Error("its mangled name refers to something outside it");
}

// NOLINTNEXTLINE(cppcoreguidelines-rvalue-reference-param-not-moved)
TypeRef demangle_type(std::string_view mangled, TypePool& types, NameSurroundings&& surroundings) {
  return Demangler(mangled, types, surroundings).type();
}

TypeRef demangle_symbol(std::string_view symbol, TypePool& types) {
  llvm::StringRef name = symbol;
  if (!name.consume_front("_$s") && !name.consume_front("_$S")) return nullptr;
  NameSurroundings none;
  if (name.consume_back("Mp")) return Demangler(name, types, none).protocol();
  if (name.consume_back("Mn") || name.consume_back("N")) return Demangler(name, types, none).type();
  return nullptr;
}

TypeRef Demangler::type() {
  run();
  const TypeRef result = pop_type();
  pop_if(Role::signature);
  if (!stack_.empty()) cursor_.refuse();
  return result;
}

TypeRef Demangler::protocol() {
  run();
  const TypeRef result = pop_protocol();
  if (!stack_.empty()) cursor_.refuse();
  return result;
}

void Demangler::run() {
  while (cursor_.peek() != '\0') step();
}

void Demangler::step() {
  if (llvm::isDigit(cursor_.peek())) return remember({.role = Role::name, .text = cursor_.identifier()});
  if (modifier_or_attribute()) return;
  switch (const char code = cursor_.next()) {
    // Padding, which aligns the distance after it.
    case '\xff': return;
    case '_': return push({.role = Role::first_element});
    case '$':
      return push(cursor_.accept("n")
                      ? types_.unresolved(fmt::format("-{}", cursor_.index()), "it is negative")
                      : types_.integer(cursor_.index()));
    case 'A': return substitutions();
    case 'a': return remember(nominal(DeclKind::unknown));
    case 'B': return builtin();
    case 'C': return remember(nominal(DeclKind::class_type));
    case 'c': return function(Convention::swift);
    case 'd': return push({.role = Role::variadic});
    case 'E': return extension();
    case 'F': return function_entity();
    case 'f': return special_entity();
    case 'G': return bound_generic();
    case 'g':
      cursor_.index();
      pop(Role::conformance);
      return push({.role = Role::retroactive_conformance});
    case 'H': return conformance();
    case 'i': return storage_entity(true);
    case 'K': return push({.role = Role::effect, .text = "throws"});
    case 'L': return discriminated_name();
    case 'l': return signature(false);
    case 'm': return metatype_of_value();
    case 'O': return remember(nominal(DeclKind::enumeration));
    // An operator's name, and then its fixity.
    case 'o': cursor_.next(); return push(pop(Role::name));
    case 'P': return remember(nominal(DeclKind::protocol));
    case 'p': return existential(false);
    case 'Q': return dependent_type();
    case 'q': return push(generic_parameter());
    case 'R': return requirement();
    case 'r': return signature(true);
    case 'S': return standard_type();
    case 's': return push({.role = Role::name, .text = "Swift"});
    case 't': return tuple();
    case 'u': pop(Role::signature); return;
    case 'V': return remember(nominal(DeclKind::structure));
    case 'v': return storage_entity(false);
    case 'X': return special_type();
    case 'x': return push(types_.parameter(0, 0));
    case 'Y': return function_annotation();
    case 'y': return push({.role = Role::empty_list});
    // A static member.
    case 'Z': return push(pop(Role::context));
    default: return symbolic_reference(code);
  }
}

void Demangler::symbolic_reference(char kind) {
  const auto follow = [&] {
    const std::size_t offset = cursor_.offset();
    cursor_.take(4);
    return surroundings_.follow(static_cast<Symbolic>(kind), offset);
  };
  switch (static_cast<Symbolic>(kind)) {
    case Symbolic::descriptor:
    case Symbolic::pointer_to_descriptor:
    case Symbolic::accessor_function: {
      // A descriptor that is no type's is that of an opaque result.
      const TypeRef target = follow();
      return target != nullptr ? remember({.type = target}) : push({.role = Role::context});
    }
    case Symbolic::existential_shape:
    case Symbolic::shared_existential_shape:
      return remember({.role = Role::existential_shape, .type = follow()});
    case Symbolic::objc_protocol: return push(follow());
  }
  cursor_.refuse();
}

/// Letters number the first 26, each after an optional count, and a capital ends the run.
void Demangler::substitutions() {
  constexpr std::size_t letters = 26;
  for (char letter = 'a'; llvm::isLower(letter);) {
    const std::optional<std::uint32_t> number = cursor_.number();
    letter = cursor_.next();
    if (letter != '_' && !llvm::isAlpha(letter)) cursor_.refuse();
    const std::size_t index = letter == '_' ? letters + (number ? *number + 1 : 0)
                                            : static_cast<std::size_t>(llvm::toLower(letter) - 'a');
    if (index >= remembered_.size()) cursor_.refuse();
    for (std::uint32_t left = letter == '_' ? 1 : number.value_or(1); left != 0; --left)
      push(remembered_[index]);
  }
}

void Demangler::standard_type() {
  if (cursor_.accept("o") || cursor_.accept("C")) return push({.role = Role::name, .text = "__C"});
  if (cursor_.accept("g")) return remember({.type = types_.optional(pop_type())});
  const std::uint32_t count = cursor_.number().value_or(1);
  for (const auto& [code, name, kind] : abbreviations::standard_types) {
    if (code.front() != cursor_.peek() || !cursor_.accept(code)) continue;
    const TypeRef standard = types_.nominal({.name = name, .kind = kind});
    for (std::uint32_t left = count; left != 0; --left) push(standard);
    return;
  }
  cursor_.refuse();
}

void Demangler::discriminated_name() {
  if (cursor_.accept("l")) {
    pop(Role::name);
    return push({.role = Role::file_discriminator});
  }
  if (cursor_.accept("L")) {
    pop(Role::name);
  } else if (llvm::isAlpha(cursor_.peek())) {
    // The struct that Swift makes to wrap an imported enum of error codes.
    cursor_.next();
    return push({.role = Role::name, .text = imported_error_name(pop(Role::name).text)});
  } else {
    cursor_.index();
  }
  push({.role = Role::name, .text = pop(Role::name).text, .is_private = true});
}

void Demangler::extension() {
  pop_if(Role::signature);
  const Atom module = pop(Role::name).text;
  const Item extended = pop(Role::type);
  push({.role = Role::context,
        .text = fmt::format("{}.{}", module, without_module(extended.type->name)),
        .is_private = extended.is_private});
}

Demangler::Item Demangler::pop_context() {
  if (!top_is(Role::type)) return pop(top_is(Role::name) ? Role::name : Role::context);
  Item outer = pop(Role::type);
  if (outer.type->node != Node::nominal) cursor_.refuse();
  outer.text = outer.type->name;
  return outer;
}

Demangler::Item Demangler::nominal(DeclKind kind) {
  const Item own = pop(Role::name);
  const Item context = pop_context();
  const Atom name = fmt::format("{}.{}", context.text, own.text);
  spend(name.size());
  const bool is_private = own.is_private || context.is_private;
  const TypeRef made =
      types_.nominal({.name = name,
                      .kind = kind,
                      .parent = context.type,
                      .identity = is_private ? surroundings_.identify_private(name) : Atom()});
  if (kind == DeclKind::protocol) surroundings_.notice_spelled_protocol(made);
  return {.type = made, .is_private = is_private};
}

TypeRef Demangler::pop_protocol() {
  return top_is(Role::type) ? pop_type() : nominal(DeclKind::protocol).type;
}

/// Repeats and substitutions let a short name ask for much.
void Demangler::spend(std::size_t bytes) {
  work_ += bytes;
  if (work_ > 32 * longest_mangled_name) throw Error("its mangled name expands past the limit");
}

void Demangler::push(const Item& item) {
  spend(item.text.size() + 16);
  if (item.type != nullptr && item.type->height > deepest_mangled_type)
    throw Error("types are nested in it past the limit of {}", deepest_mangled_type);
  stack_.push_back(item);
}

void Demangler::remember(const Item& item) {
  push(item);
  remembered_.push_back(item);
}

Demangler::Item Demangler::pop(Role role) {
  if (!top_is(role)) cursor_.refuse();
  return stack_.pop_back_val();
}

bool Demangler::pop_if(Role role) {
  if (!top_is(role)) return false;
  stack_.pop_back();
  return true;
}

void Demangler::pop_list(llvm::function_ref<void()> pop_element) {
  for (bool done = pop_if(Role::empty_list); !done;) {
    done = pop_if(Role::first_element);
    pop_element();
  }
}

}  // namespace ivarfit::swift
