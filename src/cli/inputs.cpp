#include "cli/inputs.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>

#include "cli/output.h"
#include "cli/source_inputs.h"
#include "layout/chains.h"
#include "layout/error.h"

namespace ivarfit::cli {
namespace {

void collect(const std::string& path, SourceInputs& sources) {
  if (llvm::sys::fs::is_directory(path)) {
    if (!sources.add_folder(path)) throw Error("{}: the folder holds no C, C++ or Objective-C source", path);
    return;
  }
  auto contents = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!contents) throw Error("{}: {}", path, contents.getError().message());
  if (llvm::sys::fs::is_regular_file(path)) {
    sources.add_file(path);
  } else {
    sources.add_snippet((*contents)->getBuffer().str());
  }
}

Report read_group(const std::vector<std::string>& paths, const InputOptions& options, Target target) {
  Report report{.target = target};
  SourceInputs sources;
  for (const std::string& path : paths) {
    if (const auto failure = failure_of([&] { collect(path, sources); })) report.problems.push_back(*failure);
  }
  report.absorb(read_sources(sources, options, target));
  return report;
}

}  // namespace

Report read_inputs(const std::vector<std::string>& paths, const InputOptions& options) {
  Report report = read_group(paths, options, options.target.with_defaults());
  const bool found_nothing = report.types.empty() && report.inactive.empty();

  Report superclasses = read_group(options.with, options, report.target);
  for (Type& type : superclasses.types) type.listed = false;
  superclasses.inactive.clear();
  report.absorb(std::move(superclasses));

  report.allocator = options.allocator.value_or(report.allocator);
  for (const auto& [name, size] : options.bases) report.bases[name] = size;
  resolve_chains(report);

  std::vector<std::string> messages = report.notes;
  messages.insert(messages.end(), report.problems.begin(), report.problems.end());
  const bool failed = found_nothing && !report.problems.empty();
  std::for_each(messages.begin(), messages.end() - (failed ? 1 : 0), tell);
  if (failed) throw Error("{}", messages.back());
  return report;
}

}  // namespace ivarfit::cli
