#include "driver/driver.h"

#include <llvm/Support/FileSystem.h>

#include <algorithm>
#include <set>

#include "driver/inputs/build_database.h"
#include "driver/inputs/compiled_inputs.h"
#include "driver/inputs/owners.h"
#include "driver/inputs/source_inputs.h"
#include "driver/inputs/swift_inputs.h"
#include "driver/system_choice.h"
#include "driver/workers/channel.h"
#include "driver/workers/pool.h"
#include "driver/workers/wire.h"
#include "layout/chains.h"
#include "layout/duplicates.h"
#include "support/error.h"
#include "support/wording.h"
#include "swift/describe/describe.h"

namespace ivarfit::driver {
namespace {

std::vector<Input> examine_inputs(const std::vector<std::string>& paths, const Exclusions& exclusions,
                                  SourceInputs& sources, const Host& host) {
  std::vector<Input> inputs;
  inputs.reserve(paths.size());
  for (const std::string& path : paths) inputs.push_back(examine_input(path, exclusions, sources));
  for (const Input& input : inputs) std::ranges::for_each(input.reports, host.note_read, &SavedReport::path);
  return inputs;
}

/// A slip in these options would otherwise only make fewer sizes known.
void warn_of_slips(const InputOptions& options, const Report& report, const Host& host) {
  for (const std::string& folder : options.source.include_folders) {
    if (!llvm::sys::fs::is_directory(folder)) host.warn(fmt::format("-I {}: no such folder", folder));
  }
  if (options.bases.empty()) return;
  std::set<std::string> superclasses;
  std::set<std::string> unsized;
  for (const Type& type : report.types) {
    superclasses.insert(type.as_class.superclass.str());
    if (!type.resolved.unknown_base.empty()) unsized.insert(type.resolved.unknown_base.str());
  }
  const std::vector<std::string> wanted(unsized.begin(), unsized.end());
  for (const auto& [name, size] : options.bases) {
    const std::optional<std::string> meant =
        superclasses.contains(name) ? std::nullopt : likely_meant(name, wanted);
    if (meant) host.warn(fmt::format("the base {} is no class's superclass; did you mean {}?", name, *meant));
  }
}

/// Clang, a project's files and our own messages all take relative paths from the working folder. A process
/// has only one of those, so a root gets a process of its own.
Report read_in_root(const std::vector<std::string>& paths, const InputOptions& options, const Host& host) {
  if (std::ranges::count(paths, "-") + std::ranges::count(options.with, "-") != 0)
    throw Error("standard input cannot be read together with {}", host.root);
  const Process worker({host.program, std::string(worker_argument)});
  send_message(worker.socket(), to_wire(Request(ReadInFolder{host.root, paths, options, host.cache})));
  while (const std::optional<std::string> message = receive_message(worker.socket())) {
    const auto event = from_wire<Event>(*message);
    if (const auto* advance = std::get_if<Advance>(&event)) host.progress(advance->done, advance->total);
    if (const auto* warning = std::get_if<Warning>(&event)) host.warn(warning->text);
    if (const auto* answer = std::get_if<Answer>(&event)) return from_wire<Report>(answer->result());
  }
  throw Error("the process that was reading {} crashed, or ran out of memory", host.root);
}

}  // namespace

Report read_inputs(const std::vector<std::string>& paths, const InputOptions& options, const Host& host) {
  if (!host.root.empty()) return read_in_root(paths, options, host);
  if (std::ranges::count(paths, "-") + std::ranges::count(options.with, "-") > 1)
    throw Error("standard input can be read only once");
  SourceInputs sources{.language = options.source.language};
  SourceInputs superclass_sources;
  std::vector<Input> listed = examine_inputs(paths, Exclusions(options.excluded), sources, host);
  swift::Universe universe;
  std::vector<Input> with = examine_inputs(options.with, {}, superclass_sources, host);
  const std::optional<Target> of_compiled = target_of_compiled(listed, options.target);
  BuildDatabase build(options.source.build_folder, sources);
  InputOptions targeted = options;
  if (!of_compiled) targeted.target = build.complete(options.target);
  Target target = of_compiled.value_or(targeted.target.with_defaults());
  const project::BuildMap builds =
      follow_projects({&sources, &superclass_sources}, targeted, of_compiled.has_value(), target);
  Report report = read_compiled(std::move(listed), std::move(with), target, options.target, universe);
  build.add_notes(report);
  choose_system(options, report);
  const swift::source::Sources swift_sources = parse_swift(sources.swift, options, builds, report);
  const InputOptions c_options = options_for_c(options, swift_sources);
  report.absorb(read_sources(sources, c_options, builds, report.target, host));

  Report superclasses = read_sources(superclass_sources, c_options, builds, report.target, host);
  for (Type& type : superclasses.types) type.listed = false;
  superclasses.inactive.clear();
  report.absorb(std::move(superclasses));

  for (const auto& [name, size] : options.bases) {
    if (size < report.target.word_size())
      throw Error("base {}={}: an instance has its isa at least", name, size);
    report.bases[name] = size;
  }
  swift::source::declare(swift_sources, universe, report);
  swift::add_swift_types(universe, report, options.wanted_types);
  assign_owners(builds, options.build, report);
  merge_duplicates(report);
  resolve_chains(report);
  warn_of_slips(options, report, host);
  return report;
}

source::Measure measure(const std::string& subject, Target target, const SourceOptions& options,
                        const Host& host) {
  source::Measure result;
  const Request job = MeasureSubject{subject, target, options};
  Pool(host.program, 1, InputOptions().timeout_seconds)
      .run({&job, 1},
           [&](std::size_t, const Answer& answer) { result = from_wire<source::Measure>(answer.result()); });
  return result;
}

}  // namespace ivarfit::driver
