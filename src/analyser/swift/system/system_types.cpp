#include "swift/system/system_types.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>

#include <array>
#include <deque>

#include "swift/system/imported_types.h"
#include "swift/system/tables.h"
#include "swift/types/spelling.h"
#include "swift/types/type_text.h"

namespace ivarfit::swift {
namespace {

Doubt doubt_about(std::string_view name, const tables::Contents& contents, Target target) {
  if (contents.evidence == tables::Evidence::estimated) {
    return {Certainty::assumed, codes::swift_estimated_type,
            fmt::format("the size of {} is an estimate, since Apple does not publish it", name)};
  }
  if (!contents.varies_by_release) {
    return {Certainty::assumed, codes::swift_resilient_type,
            fmt::format("{} has had this size so far, but a system update may change it", name)};
  }
  if (target.os_version) {
    return {Certainty::assumed, codes::swift_resilient_type,
            fmt::format("the size of {} is from a table, for release {}", name, *target.os_version)};
  }
  return {Certainty::assumed, codes::swift_resilient_type,
          fmt::format("the size of {} is that of the newest release", name),
          "pass --os-version N for the sizes on an older system"};
}

}  // namespace

/// Makes a declaration from the tables' rows when it is first asked for.
class SystemTypes::Loader {
 public:
  Loader(TypePool& types, Target target) : types_(types), target_(target) {}

  const Declaration* find_written(std::string_view name, std::span<const Atom> imports) {
    if (const auto known = written_.find(name); known != written_.end()) return known->second;
    const std::vector<tables::Name> rows = tables::find_name(name);
    const Declaration* const found = choose_among(rows, name, imports);
    const bool imports_matter = !rows.empty() && rows.front().module != "Swift";
    if (!imports_matter) written_[name] = found;
    return found;
  }

  const Declaration* choose_among(std::span<const tables::Name> rows, std::string_view name,
                                  std::span<const Atom> imports) {
    auto row = std::ranges::find_if(rows, [&](const tables::Name& each) {
      return each.module == "Swift" ||
             llvm::any_of(imports, [&](Atom module) { return tables::home_of(module) == each.module; });
    });
    if (row != rows.end()) return find_swift(row->module, name);
    if (const Declaration* imported = find_by_imported_name(name)) return imported;
    if (!rows.empty()) return find_swift(rows.front().module, name);
    return find_qualified(name);
  }

  const Declaration* find(std::string_view name, DeclKind kind) {
    if (is_imported(name)) return find_imported(without_module(name), kind);
    return find_swift(tables::home_of(name.substr(0, name.find('.'))), without_module(name));
  }

  /// A type that a row spells, in the declaration `owner`.
  TypeRef read(std::string_view text, const Declaration& owner) {
    return read_type_text(text, types_, [&](std::string_view name, std::vector<TypeRef> arguments) {
      return look_up(name, std::move(arguments), owner);
    });
  }

 private:
  /// "SwiftUI.State" or "UIKit.UIView".
  const Declaration* find_qualified(std::string_view name) {
    const std::size_t dot = name.find('.');
    if (dot == std::string_view::npos) return nullptr;
    if (const Declaration* found = find(name, DeclKind::unknown)) return found;
    const Declaration* imported = find_by_imported_name(name.substr(dot + 1));
    return imported != nullptr && imported->module == name.substr(0, dot) ? imported : nullptr;
  }

  const Declaration* find_by_imported_name(std::string_view name) {
    using As = tables::Import::As;
    const std::optional<tables::Import> row = tables::find_import(name);
    if (!row || row->c_name.empty()) return find_imported(name, DeclKind::unknown);
    return find_imported(row->c_name, row->as == As::protocol ? DeclKind::protocol : DeclKind::unknown);
  }

  const Declaration* find_imported(std::string_view c_name, DeclKind kind) {
    const std::string name = fmt::format("{}{}", imported_prefix, c_name);
    const auto [entry, is_new] = made_.try_emplace(kind == DeclKind::protocol ? name + " protocol" : name);
    const Declaration*& made = entry->second;
    if (!is_new) return made;
    std::optional<Declaration> declaration = imported_declaration(c_name, kind, types_, target_);
    if (const auto contents = tables::find_contents(name, target_); contents && kind != DeclKind::protocol) {
      if (!declaration) declaration = {.name = name, .listed = false};
      declaration->underlying = read(contents->text, *declaration);
    }
    return made = declaration ? &declarations_.emplace_back(std::move(*declaration)) : nullptr;
  }

  const Declaration* find_swift(std::string_view module, std::string_view name) {
    const auto [entry, is_new] = made_.try_emplace(fmt::format("{}.{}", module, name));
    if (!is_new) return entry->second;
    const std::vector<tables::Name> rows = tables::find_name(name);
    const auto row = std::ranges::find(rows, module, &tables::Name::module);
    if (row == rows.end()) return nullptr;

    Declaration& declaration =
        declarations_.emplace_back(Declaration{.kind = row->kind,
                                               .name = std::string_view(entry->first()),
                                               .module = module,
                                               .listed = false,
                                               .resilient = row->resilient,
                                               .is_objc = row->is_objc,
                                               .class_bound = row->class_bound,
                                               .is_marker = row->is_marker,
                                               .is_property_wrapper = row->is_wrapper});
    entry->second = &declaration;
    for (std::uint32_t depth = 0; depth < row->generic.size(); ++depth) {
      for (std::uint32_t index = 0; index < row->generic[depth]; ++index)
        declaration.parameters.push_back({.depth = depth, .index = index});
    }
    fill(declaration, *row);
    return &declaration;
  }

  void fill(Declaration& declaration, const tables::Name& row) {
    const std::string_view name = without_module(declaration.name);
    const std::optional<tables::Contents> contents = tables::find_contents(declaration.name, target_);
    if (declaration.kind == DeclKind::protocol) {
      if (contents) declaration.inherited = {read(contents->text, declaration)};
    } else if (is_reference(declaration.kind)) {
      declaration.members_hidden = true;
      if (!row.superclass.empty()) declaration.superclass = read(row.superclass, declaration);
    } else if (contents) {
      fill_contents(declaration, *contents);
    } else if (!row.alias_for.empty()) {
      declaration.underlying = read(row.alias_for, declaration);
    } else if (row.figures && target_.word_size() == 8) {
      declaration.underlying = types_.opaque(name, *row.figures);
    } else {
      if (declaration.kind == DeclKind::alias) declaration.kind = DeclKind::structure;
      declaration.members_hidden = true;
      declaration.doubts.push_back({Certainty::unknown, codes::swift_unlisted_system_type,
                                    fmt::format("the size of {} is not known for {}", declaration.name,
                                                row.resilient ? "any release, and its library may change it"
                                                              : "this target or these generic arguments")});
    }
  }

  void fill_contents(Declaration& declaration, const tables::Contents& contents) {
    const TypeRef type = read(contents.text, declaration);
    if (type->node == Node::builtin && type->name == "Enum") {
      declaration.kind = DeclKind::enumeration;
      for (const TypeRef payload : llvm::drop_begin(type->children))
        declaration.cases.push_back({.payload = payload});
      declaration.cases.resize(declaration.cases.size() + type->children.front()->index);
    } else {
      declaration.underlying = type;
    }
    if (contents.evidence != tables::Evidence::frozen)
      declaration.doubts.push_back(doubt_about(without_module(declaration.name), contents, target_));
  }

  /// The words that layouts.txt has besides the names of types.
  TypeRef notation(std::string_view name, std::vector<TypeRef>& arguments, const Declaration& owner) {
    if (name.size() == 1 && static_cast<std::size_t>(name.front() - 'A') < owner.parameters.size()) {
      const GenericParameter& parameter = owner.parameters[name.front() - 'A'];
      return types_.parameter(parameter.depth, parameter.index);
    }
    if (name == "Object") return types_.builtin("NativeObject");
    if (name == "Closure") return types_.function({}, types_.tuple({}));
    if (name.starts_with("Builtin.")) return types_.builtin(without_module(name));
    if (name == "Bytes") {
      return types_.opaque(without_module(owner.name),
                           {arguments.at(0)->index, static_cast<std::uint32_t>(arguments.at(1)->index),
                            static_cast<std::uint32_t>(arguments.at(2)->index)});
    }
    if (name != "Enum" && name != "Vector" && name != "Repeat") return nullptr;
    return types_.intern({.node = Node::builtin,
                          .name = name == "Repeat" ? "FixedArray" : name,
                          .children = std::move(arguments)});
  }

  TypeRef look_up(std::string_view name, std::vector<TypeRef> arguments, const Declaration& owner) {
    if (const TypeRef type = notation(name, arguments, owner)) return type;
    const std::array imports{owner.module};
    const Declaration* found = find_written(name, imports);
    if (found == nullptr) return types_.unresolved(name, "it is missing from the table of system types");
    return types_.nominal({found->name, found->kind, std::move(arguments)});
  }

  TypePool& types_;
  Target target_;
  std::deque<Declaration> declarations_;
  /// Null for a name that the tables lack.
  llvm::StringMap<const Declaration*> made_;
  /// What find_written() gave. Source asks for Int at every other line, and for UIView.Int before that.
  llvm::StringMap<const Declaration*> written_;
};

SystemTypes::SystemTypes(TypePool& types, Target target) : loader_(std::make_unique<Loader>(types, target)) {}

SystemTypes::~SystemTypes() = default;

const Declaration* SystemTypes::find_written(std::string_view name, std::span<const Atom> imports) {
  return loader_->find_written(name, imports);
}

const Declaration* SystemTypes::find(std::string_view name, DeclKind kind) {
  return loader_->find(name, kind);
}

TypeRef SystemTypes::environment_value(std::string_view key) {
  const std::optional<std::string_view> text = tables::find_environment_key(key);
  return text ? loader_->read(*text, {.module = "SwiftUI"}) : nullptr;
}

}  // namespace ivarfit::swift
