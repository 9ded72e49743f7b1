#include "cli/inputs.h"

#include <llvm/Support/FileSystem.h>

#include <algorithm>
#include <set>

#include "cli/compiled_inputs.h"
#include "cli/input_options.h"
#include "cli/output.h"
#include "cli/source_inputs.h"
#include "layout/chains.h"
#include "layout/duplicates.h"
#include "support/error.h"
#include "support/wording.h"

namespace ivarfit::cli {
namespace {

std::vector<Input> examine_inputs(const std::vector<std::string>& paths, const Exclusions& exclusions,
                                  SourceInputs& sources) {
  std::vector<Input> inputs;
  inputs.reserve(paths.size());
  for (const std::string& path : paths) inputs.push_back(examine_input(path, exclusions, sources));
  return inputs;
}

/// A slip in these options would otherwise only make fewer sizes known.
void warn_of_slips(const InputOptions& options, const Report& report) {
  for (const std::string& folder : options.source.include_folders) {
    if (!llvm::sys::fs::is_directory(folder)) tell(fmt::format("-I {}: no such folder", folder));
  }
  if (options.bases.empty()) return;
  std::set<std::string> superclasses;
  std::set<std::string> unsized;
  for (const Type& type : report.types) {
    superclasses.insert(type.superclass.str());
    if (!type.resolved.unknown_base.empty()) unsized.insert(type.resolved.unknown_base.str());
  }
  const std::vector<std::string> wanted(unsized.begin(), unsized.end());
  for (const auto& [name, size] : options.bases) {
    const std::optional<std::string> meant =
        superclasses.contains(name) ? std::nullopt : likely_meant(name, wanted);
    if (meant) tell(fmt::format("the base {} is no class's superclass; did you mean {}?", name, *meant));
  }
}

}  // namespace

Report read_inputs(const std::vector<std::string>& paths, const InputOptions& options) {
  if (std::ranges::count(paths, "-") + std::ranges::count(options.with, "-") > 1)
    throw Error("standard input can be read only once");
  SourceInputs sources;
  SourceInputs superclass_sources;
  std::vector<Input> listed = examine_inputs(paths, Exclusions(options.excluded), sources);
  Report report =
      read_compiled(std::move(listed), examine_inputs(options.with, {}, superclass_sources), options.target);
  report.absorb(read_sources(sources, options, report.target));
  const bool found_nothing = std::ranges::none_of(report.types, &Type::listed) && report.inactive.empty();

  Report superclasses = read_sources(superclass_sources, options, report.target);
  for (Type& type : superclasses.types) type.listed = false;
  superclasses.inactive.clear();
  report.absorb(std::move(superclasses));

  report.allocator = options.allocator.value_or(report.allocator);
  for (const auto& [name, size] : options.bases) {
    if (size < report.target.word_size())
      throw Error("base {}={}: an instance has its isa at least", name, size);
    report.bases[name] = size;
  }
  merge_duplicates(report);
  resolve_chains(report);

  if (options.quiet) return report;
  check_allocator(report.target, report.allocator);
  warn_of_slips(options, report);
  const bool failed = found_nothing && !report.problems.empty();
  if (!failed) std::ranges::for_each(report.notes, tell);
  std::for_each(report.problems.begin(), report.problems.end() - (failed ? 1 : 0), tell);
  if (failed) throw Error("{}", report.problems.back());
  return report;
}

}  // namespace ivarfit::cli
