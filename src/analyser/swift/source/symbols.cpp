#include "swift/source/symbols.h"

#include <fmt/core.h>

#include "swift/syntax/platforms.h"
#include "swift/types/spelling.h"

namespace ivarfit::swift::source {
namespace {

DeclKind kind_introduced_by(syntax::Introducer introducer) {
  switch (introducer) {
    case syntax::Introducer::enumeration: return DeclKind::enumeration;
    case syntax::Introducer::class_type: return DeclKind::class_type;
    case syntax::Introducer::actor: return DeclKind::actor;
    case syntax::Introducer::protocol: return DeclKind::protocol;
    default: return DeclKind::structure;
  }
}

}  // namespace

void add_doubts(Doubts& doubts, std::span<const Doubt> more) {
  for (const Doubt& doubt : more) {
    if (std::ranges::count(doubts, doubt) == 0) doubts.push_back(doubt);
  }
}

void assume(Doubts& doubts, Code code, std::string reason, std::string_view remedy) {
  const Doubt doubt{Certainty::assumed, code, std::move(reason), std::string(remedy)};
  add_doubts(doubts, {&doubt, 1});
}

SymbolTable::SymbolTable(std::span<const SourceFile> files, Universe& universe, Known known)
    : universe_(universe) {
  add_units(files);
  for (const Unit& unit : units_)
    add_members(unit.file.syntax.top, scopes_.emplace_back(Scope{&unit}), known);
  std::ranges::stable_sort(extensions_, {},
                           [](const Extension& each) { return std::ranges::count(each.syntax->name, '.'); });
}

void SymbolTable::add_units(std::span<const SourceFile> files) {
  llvm::StringMap<std::vector<Atom>> exported;
  for (const Declaration& declaration : universe_.declarations()) built_modules_.insert(declaration.module);
  llvm::StringSet<> modules = built_modules_;
  llvm::StringSet<> with_source;
  for (const SourceFile& file : files) {
    modules.insert(file.module);
    if (!file.is_interface && !file.module.empty()) with_source.insert(file.module);
    std::vector<Atom>& exports = exported[file.module];
    for (const syntax::Import& import : file.syntax.imports) {
      if (import.is_exported && std::ranges::count(exports, import.module) == 0)
        exports.emplace_back(import.module);
    }
  }
  for (const SourceFile& file : files) {
    // It would declare each type again, without what it stores.
    if (file.is_interface && with_source.contains(file.module)) continue;
    Unit& unit = units_.emplace_back(Unit{file, file.module.empty() ? no_module : file.module});
    llvm::StringSet<> seen;
    const auto add = [&](Text module) {
      if (!seen.insert(module).second) return;
      unit.imports.emplace_back(module);
      if (!modules.contains(module) && !syntax::is_system_module(module))
        unit.missing_imports.emplace_back(module);
    };
    for (const syntax::Import& import : file.syntax.imports) add(import.module);
    std::ranges::for_each(exported[file.module], add);
    // NOLINTNEXTLINE(modernize-loop-convert): the imports grow as it goes.
    for (std::size_t next = 0; next < unit.imports.size(); ++next)
      std::ranges::for_each(exported[unit.imports[next]], add);
  }
}

void SymbolTable::add_members(const syntax::Members& members, const Scope& scope, Known known) {
  llvm::StringMap<Meanings>& names = (scope.self ? *scope.self : top_).members;
  for (const syntax::TypeDeclaration& type : members.types) {
    if (type.introducer == syntax::Introducer::extension) {
      if (!scope.self) extensions_.push_back({&type, &scope});
      continue;
    }
    Symbol& symbol = add_symbol(type, kind_introduced_by(type.introducer), type.generics, scope, known);
    const Scope& body = scopes_.emplace_back(Scope{scope.unit, &scope, &symbol, &type});
    symbol.bodies.push_back(&body);
    names[type.name].types.push_back(&symbol);
    add_members(type.members, body, known);
  }
  for (const syntax::Alias& alias : members.aliases) {
    Symbol& symbol = add_symbol(alias, DeclKind::alias, alias.generics, scope, known);
    symbol.alias = &alias;
    symbol.bodies.push_back(&scopes_.emplace_back(Scope{scope.unit, &scope, &symbol}));
    names[alias.name].types.push_back(&symbol);
  }
  for (const syntax::Property& property : members.properties)
    names[property.name].properties.push_back({&property, &scope});
  for (const syntax::Function& function : members.functions)
    names[function.name].functions.push_back({&function, &scope});
  for (const syntax::Case& element : members.cases) names[element.name].enum_case = &element;
  for (const syntax::Inactive& inactive : members.inactive) {
    if (inactive.what != syntax::Inactive::What::storage)
      add_doubts(names[inactive.name].conditions, inactive.open_conditions);
  }
}

Symbol& SymbolTable::add_symbol(const syntax::Head& head, DeclKind kind,
                                std::span<const syntax::GenericParameter> generics, const Scope& scope,
                                Known known) {
  const Unit& unit = *scope.unit;
  const Declaration* const parent = scope.self ? scope.self->declaration : nullptr;
  const std::string written =
      parent ? fmt::format("{}.{}", scope.self->written, head.name) : std::string(head.name);
  Symbol& symbol = symbols_.emplace_back(Symbol{.written = written, .head = &head});
  const Atom name = fmt::format("{}.{}", unit.module, written);
  if (unit.file.is_interface && kind != DeclKind::alias) symbol.declaration = known(name);
  if (!symbol.declaration) {
    Declaration declaration{
        .kind = kind, .name = name, .identity = fmt::format("{}:{}", unit.file.display_path, head.line)};
    declaration.from_source = true;
    declaration.is_private = head.access == syntax::Access::file_only || (parent && parent->is_private);
    if (parent) declaration.parameters = parent->parameters;
    const std::uint32_t depth = declaration.parameters.empty() ? 0 : declaration.parameters.back().depth + 1;
    for (std::uint32_t index = 0; index < generics.size(); ++index)
      declaration.parameters.push_back({.name = generics[index].name, .depth = depth, .index = index});
    symbol.own =
        kind == DeclKind::alias ? &keep(std::move(declaration)) : &universe_.add(std::move(declaration));
    symbol.declaration = symbol.own;
  }
  by_name_.try_emplace({symbol.declaration->name.data(), symbol.declaration->identity.data()}, &symbol);
  return symbol;
}

void SymbolTable::bind(const Extension& extension, Symbol& extended, Known known) {
  const Scope& body =
      scopes_.emplace_back(Scope{extension.file->unit, extension.file, &extended, extension.syntax});
  extended.bodies.push_back(&body);
  add_members(extension.syntax->members, body, known);
}

Symbol& SymbolTable::symbol_of(const Declaration& declaration, Text written) {
  Symbol*& symbol = by_name_[{declaration.name.data(), declaration.identity.data()}];
  if (!symbol)
    symbol =
        &symbols_.emplace_back(Symbol{.written = written.empty() ? without_module(declaration.name) : written,
                                      .declaration = &declaration});
  if (!written.empty() && !symbol->head && symbol->written != written) symbol->written = written;
  return *symbol;
}

Symbol* SymbolTable::find(TypeRef nominal) const {
  return nominal->node == Node::nominal ? by_name_.lookup({nominal->name.data(), nominal->identity.data()})
                                        : nullptr;
}

}  // namespace ivarfit::swift::source
