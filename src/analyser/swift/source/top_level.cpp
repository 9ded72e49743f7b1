// Swift looks in the file, then in its module, then in what it imports. Without a project file the module is
// not known, and a repository may hold several targets with a `Settings` each. Then the nearest declaration
// is taken, and the choice is a doubt wherever another would give another size.
#include "swift/source/top_level.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <tuple>

#include "support/paths.h"
#include "support/wording.h"
#include "swift/syntax/platforms.h"

namespace ivarfit::swift::source {
namespace {

constexpr std::string_view name_the_target =
    "run ivarfit on one target's files, or keep the project file with them";

std::string_view folder_of(const Unit& unit) { return llvm::sys::path::parent_path(unit.file.syntax.path); }

bool are_interchangeable(const Declaration& one, const Declaration& other, Use use) {
  return use.by_value && is_reference(one.kind) && is_reference(other.kind);
}

/// The system's basic modules come with any other.
bool sees_module_of(const Unit& unit, const Declaration& declaration) {
  const Text module = declaration.name.substr(0, declaration.name.find('.'));
  if (llvm::is_contained<Text>({"__C", "Swift", "Foundation", "Dispatch", "CoreFoundation", "CoreGraphics",
                                "ObjectiveC", "Darwin", "simd"},
                               module))
    return true;
  if (module.starts_with('_') || unit.sees(module) || unit.module == module) return true;
  if (module == "os") return unit.sees("OSLog");
  if (module == "AppKit" && unit.sees("Cocoa")) return true;
  return unit.sees("SwiftUI") && llvm::is_contained<Text>({"Combine", "UIKit", "AppKit", "Observation",
                                                           "CoreTransferable", "DeveloperToolsSupport"},
                                                          module);
}

}  // namespace

Reach reach_of(const Unit& from, const Unit& declared, const syntax::Head& head) {
  if (&from == &declared) return Reach::same_file;
  if (head.access == syntax::Access::file_only) return Reach::hidden;
  if (!declared.has_module()) {
    if (!from.has_module())
      return folder_of(from) == folder_of(declared) ? Reach::same_module : Reach::possible;
    return head.access == syntax::Access::exported && !from.missing_imports.empty() ? Reach::possible
                                                                                    : Reach::unlikely;
  }
  if (from.module.data() == declared.module.data()) return Reach::same_module;
  if (!from.sees(declared.module)) return Reach::unlikely;
  const bool is_testable = std::ranges::any_of(from.file.syntax.imports, [&](const syntax::Import& import) {
    return import.is_testable && import.module == declared.module;
  });
  return head.access == syntax::Access::exported || is_testable ? Reach::imported : Reach::unlikely;
}

bool TopLevel::fits(const Symbol& symbol, Use use) {
  if (use.as_attribute) return !symbol.head->attributes.empty() || symbol.alias;
  return use.arguments == 0 || !symbol.declaration->parameters.empty();
}

const Declaration* TopLevel::nearest_of(std::span<Symbol* const> rivals, Use use, const Unit& unit,
                                        Doubts& doubts) {
  const auto in_target = [&](const Symbol* symbol) {
    return &symbol->unit() == &unit ||
           (!unit.file.target.empty() && symbol->unit().file.target == unit.file.target);
  };
  const Symbol* const best = *std::ranges::max_element(rivals, {}, [&](const Symbol* symbol) {
    return std::tuple(&symbol->unit() == &unit, in_target(symbol), symbol->unit().file.listed,
                      shared_folders(symbol->unit().file.syntax.path, unit.file.syntax.path));
  });
  // An interface only repeats its module's source, and what the user left out is no rival to what they named.
  const auto rival = std::ranges::find_if(rivals, [&](const Symbol* other) {
    return other != best && !other->unit().file.is_interface &&
           other->unit().file.listed >= best->unit().file.listed &&
           !are_interchangeable(*other->declaration, *best->declaration, use);
  });
  if (rival != rivals.end() && !in_target(best)) {
    assume(doubts, codes::ambiguous_name,
           fmt::format("{} is taken to be the one in {}, not the one in {}", best->written,
                       best->unit().file.display_path, (*rival)->unit().file.display_path),
           name_the_target);
  }
  return best->declaration;
}

const Declaration* TopLevel::find(Text name, Use use, const Unit& unit, Doubts& doubts) {
  Reach surest = Reach::hidden;
  llvm::SmallVector<Symbol*, 2> rivals;
  if (const Meanings* meanings = table_.top_level(name)) {
    add_doubts(doubts, meanings->conditions);
    for (Symbol* symbol : meanings->types) {
      const Reach reach = fits(*symbol, use) ? reach_of(unit, symbol->unit(), *symbol->head) : Reach::hidden;
      if (reach < surest) rivals.clear();
      surest = std::min(surest, reach);
      if (reach == surest) rivals.push_back(symbol);
    }
  }
  if (surest <= Reach::imported) return nearest_of(rivals, use, unit, doubts);
  Doubts doubts_elsewhere;
  const Declaration* const elsewhere = find_elsewhere(name, unit, doubts_elsewhere);
  if (surest == Reach::hidden || (surest == Reach::unlikely && elsewhere)) {
    add_doubts(doubts, doubts_elsewhere);
    return elsewhere;
  }
  const Declaration* const own = nearest_of(rivals, use, unit, doubts);
  const bool has_rival = elsewhere && elsewhere != own && sees_module_of(unit, *elsewhere);
  if (has_rival && !are_interchangeable(*own, *elsewhere, use)) {
    assume(doubts, codes::ambiguous_name,
           fmt::format("{} is taken to be the project's own, not {}", name, elsewhere->name),
           name_the_target);
  } else if (surest == Reach::unlikely && !unit.missing_imports.empty()) {
    assume(doubts, codes::ambiguous_name,
           fmt::format("{} is taken to be {}, though its module is not imported", name, own->name));
  }
  return own;
}

const Declaration* TopLevel::find_in_headers(Text name) {
  const Declaration* const found = c_names_.find(name);
  if (found) table_.symbol_of(*found, name);
  return found;
}

const Declaration* TopLevel::find_elsewhere(Text name, const Unit& unit, Doubts& doubts) {
  const auto built_in = [&](Atom module) -> const Declaration* {
    const Declaration* const built =
        table_.has_binary(module) ? universe_.find(fmt::format("{}.{}", module, name)) : nullptr;
    return built && !built->from_source ? built : nullptr;
  };
  if (const Declaration* built = built_in(unit.module)) return built;
  for (const Atom module : unit.imports) {
    if (const Declaration* built = built_in(module)) return built;
  }
  const Declaration* const found = system_.find_written(name, unit.imports);
  if (!found) return find_in_headers(name);
  // Which headers Swift sees is not known. One with a `struct Data` is surely not among them.
  if (c_names_.is_objc(name) && !is_imported(found->name)) {
    const Declaration* const own = find_in_headers(name);
    if (!are_interchangeable(*own, *found, {}))
      assume(doubts, codes::ambiguous_name,
             fmt::format("{} is taken to be the Objective-C one, not {}", name, found->name));
    return own;
  }
  table_.symbol_of(*found, name);
  if (!unit.missing_imports.empty() && !sees_module_of(unit, *found)) {
    const std::string modules = series_of(unit.missing_imports, 3);
    assume(doubts, codes::ambiguous_name,
           fmt::format("{} is taken to be {}, but may come from {}", name, found->name, modules),
           fmt::format("pass --with and the source or the framework of {}", modules));
  }
  return found;
}

const Declaration* TopLevel::find_in_module(Text module, Text name, const Unit& unit, Doubts& doubts) {
  llvm::SmallVector<Symbol*, 2> rivals;
  if (const Meanings* meanings = table_.top_level(name))
    llvm::copy_if(meanings->types, std::back_inserter(rivals),
                  [&](const Symbol* symbol) { return symbol->unit().module == module; });
  if (!rivals.empty()) return nearest_of(rivals, {}, unit, doubts);
  const std::string qualified = fmt::format("{}.{}", module, name);
  if (const Declaration* built = table_.has_binary(module) ? universe_.find(qualified) : nullptr)
    return built;
  const bool is_system =
      syntax::is_system_module(module) || module.starts_with('_') || module == "SwiftUICore";
  if (!is_system)
    return unit.sees(module) || unit.module == module ? find_unplaced(name, unit, doubts) : nullptr;
  const std::array only{Atom(module)};
  const Declaration* const found = system_.find_written(name, only);
  if (found) table_.symbol_of(*found, name);
  return found;
}

const Declaration* TopLevel::find_unplaced(Text name, const Unit& unit, Doubts& doubts) {
  llvm::SmallVector<Symbol*, 2> rivals;
  if (const Meanings* meanings = table_.top_level(name))
    llvm::copy_if(meanings->types, std::back_inserter(rivals),
                  [](const Symbol* symbol) { return !symbol->unit().has_module(); });
  if (rivals.empty()) return find_in_headers(name);
  assume(doubts, codes::ambiguous_name, fmt::format("the module of {} cannot be told", name),
         name_the_target);
  return nearest_of(rivals, {}, unit, doubts);
}

}  // namespace ivarfit::swift::source
