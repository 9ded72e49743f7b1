#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <algorithm>
#include <deque>
#include <span>
#include <utility>
#include <vector>

#include "model/codes.h"
#include "swift/source/reader.h"
#include "swift/syntax/tree.h"
#include "swift/types/universe.h"

// What the source declares, by name. Nothing here has been resolved.
namespace ivarfit::swift::source {

using syntax::Text;
using Doubts = std::vector<Doubt>;

/// Stands for the module in the names of source whose module cannot be told.
inline constexpr std::string_view no_module = "_";

void add_doubts(Doubts& doubts, std::span<const Doubt> more);
void assume(Doubts& doubts, Code code, std::string reason, std::string_view remedy = {});

struct Unit {
  const SourceFile& file;
  Atom module;
  /// Those that it imports, and those that they export.
  std::vector<Atom> imports{};
  /// Of the modules that it imports, those that no input and no SDK has.
  std::vector<std::string> missing_imports{};

  [[nodiscard]] bool has_module() const { return module != no_module; }
  [[nodiscard]] bool sees(Text other) const { return std::ranges::count(imports, other) > 0; }
  [[nodiscard]] Location locate(const syntax::Head& head) const {
    return {file.display_path, head.line, head.column};
  }
};

struct Symbol;

/// The top level of a file, the body of a type or an extension, or the right side of an alias.
struct Scope {
  const Unit* unit = nullptr;
  const Scope* outer = nullptr;
  /// Null at the top level.
  Symbol* self = nullptr;
  /// Of a type or an extension.
  const syntax::TypeDeclaration* syntax = nullptr;
};

/// A property, a function or an enum's case, and where it stands.
template <typename Syntax>
struct Member {
  const Syntax* syntax;
  const Scope* scope;
};

/// What one name means in one type, or at the top level of all files.
struct Meanings {
  llvm::SmallVector<Symbol*, 1> types;
  llvm::SmallVector<Member<syntax::Property>, 1> properties;
  llvm::SmallVector<Member<syntax::Function>, 1> functions;
  const syntax::Case* enum_case = nullptr;
  /// The open #ifs that leave out another type of this name.
  Doubts conditions;
};

/// A type or an alias of the source, or a type from elsewhere that the source extends.
struct Symbol {
  /// For a type from elsewhere, as source writes it.
  Atom written;
  /// An alias has one too, for its parameters, though it joins no universe.
  const Declaration* declaration = nullptr;
  /// The same, if it is for lowering to fill.
  Declaration* own = nullptr;
  /// Null for a type from elsewhere.
  const syntax::Head* head = nullptr;
  const syntax::Alias* alias = nullptr;
  /// Its own body first, then its extensions.
  std::vector<const Scope*> bodies{};
  llvm::StringMap<Meanings> members{};

  [[nodiscard]] const Scope& scope() const { return *bodies.front(); }
  [[nodiscard]] const Unit& unit() const { return *scope().unit; }
  [[nodiscard]] const Meanings* find(Text name) const {
    const auto found = members.find(name);
    return found == members.end() ? nullptr : &found->second;
  }
};

class SymbolTable {
 public:
  struct Extension {
    const syntax::TypeDeclaration* syntax;
    const Scope* file;
  };
  /// Finds the declaration that a binary or the system has for a type of a .swiftinterface.
  using Known = llvm::function_ref<const Declaration*(Atom name)>;

  /// Declares every type that lies outside extensions.
  SymbolTable(std::span<const SourceFile> files, Universe& universe, Known known);

  /// Not yet bound, with those of the outermost types first.
  [[nodiscard]] const std::vector<Extension>& extensions() const { return extensions_; }
  void bind(const Extension& extension, Symbol& extended, Known known);

  /// Made on first use for a type from elsewhere.
  Symbol& symbol_of(const Declaration& declaration, Text written = {});
  /// Null unless the source declares or extends it.
  [[nodiscard]] Symbol* find(TypeRef nominal) const;

  [[nodiscard]] const Meanings* top_level(Text name) const { return top_.find(name); }
  [[nodiscard]] std::deque<Symbol>& symbols() { return symbols_; }
  [[nodiscard]] const std::deque<Scope>& scopes() const { return scopes_; }
  [[nodiscard]] bool has_binary(Text module) const { return built_modules_.contains(module); }
  /// A declaration that joins no universe.
  Declaration& keep(Declaration declaration) { return aside_.emplace_back(std::move(declaration)); }

 private:
  using Key = std::pair<const char*, const char*>;

  void add_units(std::span<const SourceFile> files);
  void add_members(const syntax::Members& members, const Scope& scope, Known known);
  Symbol& add_symbol(const syntax::Head& head, DeclKind kind,
                     std::span<const syntax::GenericParameter> generics, const Scope& scope, Known known);

  Universe& universe_;
  std::deque<Unit> units_;
  std::deque<Scope> scopes_;
  std::deque<Symbol> symbols_;
  std::deque<Declaration> aside_;
  Symbol top_;
  std::vector<Extension> extensions_;
  /// By the addresses of the atoms for name and identity.
  llvm::DenseMap<Key, Symbol*> by_name_;
  llvm::StringSet<> built_modules_;
};

}  // namespace ivarfit::swift::source
