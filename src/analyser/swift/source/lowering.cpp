#include "swift/source/lowering.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>

#include "swift/syntax/objc_names.h"

namespace ivarfit::swift::source {
namespace {

bool is_frozen(const syntax::Head& type) {
  return type.attribute("frozen") || type.attribute("_frozen") || type.attribute("_fixed_layout");
}

/// The doubts that another declaration of the same name, in an #if that the build may take, raises.
std::span<const Doubt> conditions_of_namesakes(const Symbol& symbol, const SymbolTable& table) {
  const Symbol* const owner = symbol.scope().outer->self;
  return (owner ? owner->find(symbol.head->name) : table.top_level(symbol.head->name))->conditions;
}

}  // namespace

void Lowering::lower(Symbol& symbol) {
  Declaration& declaration = *symbol.own;
  const Scope& body = symbol.scope();
  const syntax::TypeDeclaration& type = *body.syntax;
  const SourceFile& file = body.unit->file;
  declaration.module = file.module;
  declaration.objc_name = syntax::stated_objc_name(type);
  declaration.location = body.unit->locate(type);
  declaration.image = file.display_path;
  declaration.listed = file.listed && declaration.kind != DeclKind::protocol;
  declaration.is_objc = type.attribute("objc") && !is_reference(declaration.kind);
  declaration.frozen = is_frozen(type);
  declaration.is_property_wrapper = type.attribute("propertyWrapper") != nullptr;
  if (const syntax::Attribute* alignment = type.attribute("_alignment"))
    llvm::StringRef(alignment->arguments).trim("( )").getAsInteger(10, declaration.requested_alignment);
  if (file.is_interface && !is_frozen(type) && !declaration.is_objc && declaration.kind != DeclKind::protocol)
    declaration.resilient = declaration.members_hidden = true;
  lower_parameters(symbol);
  add_doubts_of_text(symbol);
  if (declaration.kind == DeclKind::protocol) return lower_protocol(symbol);
  lower_member_types(symbol);
  if (declaration.kind == DeclKind::enumeration) return lower_cases(symbol);
  if (is_reference(declaration.kind)) lower_superclass(symbol);
  declaration.custom_executor = declaration.kind == DeclKind::actor && symbol.find("unownedExecutor");
  storage_.describe(body, declaration);
}

void Lowering::lower_parameters(const Symbol& symbol) {
  std::vector<GenericParameter>& parameters = symbol.own->parameters;
  // The types around it have been lowered already.
  if (const Symbol* outer = symbol.scope().outer->self)
    std::ranges::copy(outer->declaration->parameters, parameters.begin());
  const std::vector<syntax::GenericParameter>& own = symbol.scope().syntax->generics;
  for (auto [parameter, written] : llvm::zip(std::span(parameters).last(own.size()), own)) {
    for (const syntax::TypeSyntax& constraint : written.constraints) {
      Doubts ignored;
      const TypeRef type = resolver_.resolve_as_written(constraint, symbol.scope(), ignored);
      parameter.class_bound = parameter.class_bound || type->class_bound;
      if (type->node == Node::nominal) parameter.constraints.push_back(type);
      if (type->node == Node::existential) llvm::append_range(parameter.constraints, type->children);
    }
  }
}

void Lowering::lower_member_types(Symbol& symbol) {
  for (const Scope* body : symbol.bodies) {
    const auto add = [&](const auto& member) {
      Doubts doubts;
      const TypeRef type =
          member.generics.empty()
              ? resolver_.find_member_type(resolver_.type_of(symbol), member.name, {}, *body, doubts)
              : nullptr;
      if (type && doubts.empty()) symbol.own->member_types.emplace_back(member.name, type);
    };
    std::ranges::for_each(body->syntax->members.aliases, add);
    std::ranges::for_each(body->syntax->members.types, add);
  }
}

void Lowering::lower_protocol(Symbol& symbol) {
  Declaration& protocol = *symbol.own;
  protocol.is_marker = symbol.head->attribute("_marker") != nullptr;
  const auto says_class = [&](const Symbol& each) {
    if (!each.own) return each.declaration->class_bound;
    return each.head->attribute("objc") ||
           std::ranges::any_of(each.scope().syntax->inherited, [&](const syntax::TypeSyntax& parent) {
             return resolver_.resolve_as_written(parent, each.scope(), protocol.doubts)->class_bound;
           });
  };
  protocol.class_bound = says_class(symbol);
  TypeRef undeclared = nullptr;
  for (const TypeRef ancestor : resolver_.ancestors_of(symbol)) {
    const Symbol* const inherited = ancestor->node == Node::nominal ? resolver_.symbol_of(ancestor) : nullptr;
    if (!inherited) {
      undeclared = ancestor;
    } else if (ancestor->declared_as == DeclKind::protocol) {
      protocol.inherited.push_back(ancestor);
      protocol.class_bound = protocol.class_bound || says_class(*inherited);
    } else if (is_reference(ancestor->declared_as)) {
      protocol.class_bound = true;
    }
  }
  if (undeclared && !protocol.class_bound) {
    assume(protocol.doubts, codes::undeclared_name,
           fmt::format("no input declares {}, which could limit {} to classes", undeclared->name,
                       symbol.written),
           undeclared->remedy);
  }
}

void Lowering::lower_superclass(const Symbol& symbol) {
  const syntax::TypeDeclaration& type = *symbol.scope().syntax;
  Declaration& declaration = *symbol.own;
  if (type.inherited.empty()) return;
  Doubts doubts;
  TypeRef first =
      resolver_.resolve_as_written(type.inherited[0], symbol.scope(), doubts, {.by_value = false});
  if (first->node == Node::existential) {
    const auto base = std::ranges::find(first->children, DeclKind::class_type, &TypeNode::declared_as);
    first = base == first->children.end() ? nullptr : *base;
  } else if (first->node == Node::unresolved && declaration.kind == DeclKind::class_type) {
    first = resolver_.undeclared().as_superclass(first, type, doubts);
  }
  if (first && first->declared_as == DeclKind::class_type) declaration.superclass = first;
  add_doubts(declaration.doubts, doubts);
}

void Lowering::lower_cases(const Symbol& symbol) {
  const syntax::TypeDeclaration& type = *symbol.scope().syntax;
  Declaration& declaration = *symbol.own;
  if (declaration.is_objc && !type.inherited.empty())
    declaration.underlying = resolver_.resolve(type.inherited[0], symbol.scope(), declaration.doubts);
  for (const syntax::Case& written : type.members.cases) {
    Case& element =
        declaration.cases.emplace_back(Case{.name = written.name, .location = symbol.unit().locate(written)});
    add_doubts(declaration.doubts, written.open_conditions);
    if (!written.payload) continue;
    element.indirect = written.is_indirect || type.is_indirect;
    Doubts doubts;
    element.payload = resolver_.resolve(*written.payload, symbol.scope(), doubts);
    if (!element.indirect) add_doubts(declaration.doubts, doubts);
  }
}

void Lowering::add_doubts_of_text(const Symbol& symbol) {
  const Scope& body = symbol.scope();
  const syntax::TypeDeclaration& type = *body.syntax;
  Doubts& doubts = symbol.own->doubts;
  if (type.fault) {
    const syntax::Fault& fault = body.unit->file.syntax.faults[*type.fault];
    doubts.push_back({Certainty::unknown,
                      codes::compile_error,
                      fmt::format("{}:{}: {}", body.unit->file.display_path, fault.line, fault.message),
                      "mend the file",
                      {body.unit->file.display_path, fault.line},
                      fault.message});
  }
  add_doubts(doubts, conditions_of_namesakes(symbol, resolver_.table()));
  if (type.introducer == syntax::Introducer::protocol) return;
  for (const syntax::Inactive& inactive : type.members.inactive) {
    if (inactive.what == syntax::Inactive::What::storage) add_doubts(doubts, inactive.open_conditions);
  }
  if (type.has_conditional_attribute) add_doubts(doubts, type.open_conditions);
  constexpr std::string_view remedy = "give the built binary, which holds what the compiler added";
  for (const Text macro : type.members.macros)
    assume(doubts, codes::swift_macro, fmt::format("the macro {} may add storage", macro), remedy);
  for (const syntax::Attribute& attribute : type.attributes) {
    if (attribute.name() == "_rawLayout" || !storage_.is_harmless(attribute, *body.outer))
      assume(doubts, codes::swift_macro, fmt::format("@{} may add storage", attribute.name()), remedy);
  }
  if (type.is_distributed)
    assume(doubts, codes::swift_macro, "a distributed actor also stores its id and its actor system", remedy);
}

}  // namespace ivarfit::swift::source
