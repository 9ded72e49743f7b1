#include "swift/source/reader.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>

#include <algorithm>

#include "support/error.h"
#include "swift/source/lowering.h"
#include "swift/source/name_resolver.h"
#include "swift/syntax/parser.h"
#include "swift/syntax/types.h"
#include "swift/types/spelling.h"

namespace ivarfit::swift::source {
namespace {

void report_faults(const SourceFile& file, Report& report) {
  const std::vector<syntax::Fault>& faults = file.syntax.faults;
  if (faults.empty()) return;
  const syntax::Fault& first = *std::ranges::min_element(faults, {}, &syntax::Fault::line);
  const std::string more =
      faults.size() > 1 ? fmt::format(" (and {} more in this file)", faults.size() - 1) : "";
  report.problems.push_back({codes::compile_error,
                             fmt::format("{}:{}: {}{}", file.display_path, first.line, first.message, more),
                             {file.display_path, first.line},
                             first.message});
}

void report_inactive(const Scope& scope, Report& report) {
  if (!scope.unit->file.listed || (scope.self && scope.self->alias)) return;
  const syntax::Members& members = scope.syntax ? scope.syntax->members : scope.unit->file.syntax.top;
  for (const syntax::Inactive& inactive : members.inactive) {
    const auto is_namesake = [&](const syntax::TypeDeclaration& type) { return type.name == inactive.name; };
    if (inactive.what != syntax::Inactive::What::type || std::ranges::any_of(members.types, is_namesake))
      continue;
    report.inactive.push_back(
        {inactive.name, {scope.unit->file.display_path, inactive.line}, inactive.condition});
  }
}

/// The types that the listed binaries hold, by their names without the module.
class BuiltTypes {
 public:
  explicit BuiltTypes(const Universe& universe) {
    for (const Declaration& built : universe.declarations()) {
      if (built.listed) by_name_[without_module(built.name)].push_back(&built);
    }
  }

  /// A binary is what was really built, so it stands for the source of the same type.
  [[nodiscard]] bool has(const Declaration& source) const {
    const auto namesakes = by_name_.find(without_module(source.name));
    return namesakes != by_name_.end() &&
           std::ranges::any_of(namesakes->second, [&](const Declaration* built) {
             if (!source.module.empty()) return built->module == source.module;
             return built->kind == source.kind && built->cases.size() == source.cases.size() &&
                    std::ranges::equal(built->properties, source.properties, {}, &Property::name,
                                       &Property::name);
           });
  }

 private:
  llvm::StringMap<std::vector<const Declaration*>> by_name_;
};

void lower_all(NameResolver& resolver, const Sources& sources, const BuiltTypes& built, Report& report) {
  Lowering lowering(resolver, sources);
  // Lookups add symbols for the system's types as this goes.
  const std::size_t declared = resolver.table().symbols().size();
  for (std::size_t index = 0; index < declared; ++index) {
    Symbol& symbol = resolver.table().symbols()[index];
    if (!symbol.own || symbol.alias) continue;
    lowering.lower(symbol);
    if (built.has(*symbol.own)) symbol.own->listed = false;
  }
  for (const SourceFile& file : sources.files) {
    if (file.listed) report_faults(file, report);
  }
  for (const Scope& scope : resolver.table().scopes()) report_inactive(scope, report);
}

}  // namespace

void declare(const Sources& sources, Universe& universe, Report& report) {
  if (sources.files.empty()) return;
  const BuiltTypes built(universe);
  NameResolver resolver(sources, universe, report);
  lower_all(resolver, sources, built, report);
}

TypeRef declare_subject(const std::string& subject, const syntax::Build& build, Universe& universe,
                        Report& report) {
  const bool is_type = syntax::parse_type(subject).has_value();
  Sources sources;
  sources.files.push_back({syntax::parse_file(
      "", is_type ? fmt::format("struct Subject {{ let value: {}\n}}", subject) : subject, build)});
  const syntax::File& file = sources.files.front().syntax;
  if (!file.faults.empty())
    throw Error("it is no Swift type or declaration: {}", file.faults.front().message);
  const std::size_t first = universe.declarations().size();
  declare(sources, universe, report);
  const auto is_outermost = [&](const Declaration& each) {
    return each.listed && without_module(each.name).find('.') == Text::npos;
  };
  const auto declared = llvm::reverse(llvm::drop_begin(universe.declarations(), first));
  const auto found = llvm::find_if(declared, is_outermost);
  if (found == declared.end()) throw Error("it is no Swift type, and declares none");
  return universe.type_of(*found);
}

}  // namespace ivarfit::swift::source
