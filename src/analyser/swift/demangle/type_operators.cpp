#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <string>

#include "swift/demangle/demangler.h"
#include "swift/types/spelling.h"

namespace ivarfit::swift {
namespace {

Atom with_space_between(std::string_view first, std::string_view second) {
  if (first.empty() || second.empty()) return first.empty() ? second : first;
  return fmt::format("{} {}", first, second);
}

}  // namespace

bool Demangler::accept_word(std::span<const abbreviations::Word> words,
                            llvm::function_ref<void(std::string_view)> use) {
  for (const auto& [code, word] : words) {
    if (code.front() != cursor_.peek() || !cursor_.accept(code)) continue;
    use(word);
    return true;
  }
  return false;
}

bool Demangler::modifier_or_attribute() {
  const auto modify = [&](std::string_view word) {
    Item parameter = pop(Role::type);
    parameter.text = with_space_between(word, parameter.text);
    push(parameter);
  };
  return accept_word(abbreviations::parameter_modifiers, modify) ||
         accept_word(abbreviations::function_attributes,
                     [&](std::string_view word) { push({.role = Role::attribute, .text = word}); });
}

void Demangler::function_annotation() {
  switch (cursor_.next()) {
    case 'a': return push({.role = Role::effect, .text = "async"});
    case 'c': return push({.role = Role::attribute, .text = "@" + spelling_of(pop_type())});
    case 'K': return push({.role = Role::effect, .text = fmt::format("throws({})", spelling_of(pop_type()))});
    default: cursor_.refuse();
  }
}

void Demangler::special_type() {
  switch (cursor_.next()) {
    case 'A':
    case 'E':
    case 'K':
    case 'U': return function(Convention::swift);
    case 'B':
    case 'L': return function(Convention::block);
    case 'C':
    case 'f': return function(Convention::c);
    case 'z': {
      const Convention convention = cursor_.next() == 'B' ? Convention::block : Convention::c;
      // Its type in C.
      cursor_.take(cursor_.number().value_or(0));
      return function(convention);
    }
    case 'w': return push(types_.owned(Ownership::weak, pop_type()));
    case 'o': return push(types_.owned(Ownership::unowned, pop_type()));
    case 'u': return push(types_.owned(Ownership::unmanaged, pop_type()));
    case 'D': return push(pop_type());
    case 'M': cursor_.next(); return metatype_of_value();
    case 'm': cursor_.next(); [[fallthrough]];
    case 'p': return push(types_.metatype(pop_type()));
    case 'l': return existential(true);
    case 'c': return existential(false, pop_type());
    // Both are `any P<T>`, which is laid out as `any P` is.
    case 'P': return pop_list([&] { pop(Role::requirement); });
    case 'j':
      while (pop_if(Role::retroactive_conformance) || pop_if(Role::type)) continue;
      return push(pop(Role::existential_shape).type);
    case 'Y': return remember(nominal(DeclKind::unknown));
    default: cursor_.refuse();
  }
}

void Demangler::builtin() {
  const auto push_named = [&](std::string_view name) { push(types_.builtin(name)); };
  if (accept_word(abbreviations::builtin_types, push_named)) return;
  const char code = cursor_.next();
  if (code == 'V') {
    const TypeRef element = pop_type();
    return push(types_.nominal({"Swift.InlineArray", DeclKind::structure, {pop_type(), element}}));
  }
  if (code != 'i' && code != 'f' && code != 'v') cursor_.refuse();
  const std::uint32_t count = cursor_.index() - 1;
  const std::string name = code == 'v' ? fmt::format("Vec{}x{}", count, pop_type()->name)
                                       : fmt::format("{}{}", code == 'i' ? "Int" : "FPIEEE", count);
  spend(name.size());
  push_named(name);
}

void Demangler::tuple() {
  TypeNode parameters{.node = Node::tuple};
  std::vector<Atom> labels;
  pop_list([&] {
    const bool is_variadic = pop_if(Role::variadic);
    labels.push_back(top_is(Role::name) ? pop(Role::name).text : Atom());
    const Item element = pop(Role::type);
    parameters.children.push_back(element.type);
    parameters.labels.push_back(is_variadic ? Atom(variadic_mark) : element.text);
  });
  std::ranges::reverse(labels);
  std::ranges::reverse(parameters.children);
  std::ranges::reverse(parameters.labels);
  push({.type = types_.tuple(parameters.children, std::move(labels)),
        .as_parameters = types_.intern(std::move(parameters))});
}

void Demangler::function(Convention convention) {
  TypeNode made{.node = Node::function, .convention = convention};
  while (top_is(Role::effect) || top_is(Role::attribute)) {
    const Item word = stack_.pop_back_val();
    if (word.role == Role::effect) made.detail = with_space_between(word.text, made.detail);
    if (word.role == Role::attribute) made.name = with_space_between(made.name, word.text);
    spend(made.name.size() + made.detail.size());
  }
  if (!pop_if(Role::empty_list)) {
    const Item parameters = pop(Role::type);
    const bool is_list = parameters.as_parameters != nullptr && parameters.text.empty();
    made.children = is_list ? parameters.as_parameters->children : std::vector{parameters.type};
    made.labels = is_list ? parameters.as_parameters->labels : std::vector{parameters.text};
    if (llvm::all_of(made.labels, [](Atom label) { return label.empty(); })) made.labels.clear();
  }
  made.inner = pop_if(Role::empty_list) ? types_.tuple({}) : pop_type();
  push(types_.intern(std::move(made)));
}

void Demangler::existential(bool class_bound, TypeRef superclass) {
  std::vector<TypeRef> members;
  pop_list([&] { members.push_back(pop_protocol()); });
  if (superclass != nullptr) members.push_back(superclass);
  std::ranges::reverse(members);
  push(types_.existential(std::move(members), class_bound));
}

void Demangler::metatype_of_value() {
  const TypeRef instance = pop_type();
  push(instance->node == Node::existential ? types_.protocol_metatype(instance) : types_.metatype(instance));
}

}  // namespace ivarfit::swift
