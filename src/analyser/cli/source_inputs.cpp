#include "cli/source_inputs.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Threading.h>

#include <algorithm>
#include <set>

#include "cli/progress.h"
#include "cli/workers.h"
#include "project/source_files.h"
#include "report/json/json_writer.h"
#include "saved/json_reader.h"
#include "source/merger.h"
#include "source/reader.h"
#include "support/error.h"

namespace ivarfit::cli {
namespace {

void check_not_empty(std::string_view text, std::string_view name) {
  llvm::StringRef rest = text;
  rest.consume_front("\xEF\xBB\xBF");
  if (rest.trim().empty()) throw Error("{} is empty", name);
}

/// A worker's result crosses to this process as a saved report, so there is one format for both.
std::vector<std::string> pack(const source::FileResult& result) {
  std::vector<std::string> parts{"", result.first_error};
  llvm::raw_string_ostream out(parts.front());
  report::write_json(out, report::select_types(result.report), result.report);
  parts.insert(parts.end(), result.files.begin(), result.files.end());
  return parts;
}

source::FileResult unpack(const std::vector<std::string>& parts, std::string_view path) {
  return {saved::read_json(parts[0], path), {parts.begin() + 2, parts.end()}, parts[1]};
}

}  // namespace

bool is_bundle(std::string_view folder) {
  const llvm::StringRef extension = llvm::sys::path::extension(llvm::StringRef(folder).rtrim('/'));
  return llvm::is_contained({".app", ".appex", ".bundle", ".dSYM", ".framework", ".xcarchive", ".xcframework",
                             ".xcodeproj", ".xctest"},
                            extension);
}

void SourceInputs::add_file(const std::string& path) {
  check_not_empty(load_source(path), path);
  files.push_back(path);
}

void SourceInputs::add_snippet(std::string text) {
  check_text(text, "standard input");
  check_not_empty(text, "standard input");
  snippet = std::move(text);
}

bool SourceInputs::add_folder(const std::string& path, const Exclusions& exclusions) {
  std::vector<std::string> found;
  walk_sources(
      path,
      [&](const std::filesystem::path& folder) {
        return !is_bundle(folder.native()) && !exclusions.cover(folder);
      },
      [&](std::string file) {
        if (!exclusions.cover(file)) found.push_back(std::move(file));
      });
  if (found.empty()) return false;
  std::ranges::sort(found);
  found_files.insert(found_files.end(), found.begin(), found.end());
  folders.push_back(path);
  return true;
}

Report read_sources(const SourceInputs& inputs, const InputOptions& options, Target target) {
  std::set<std::string> all;
  std::vector<std::string> units;
  std::vector<std::string> headers;
  const auto add = [&](const std::string& path) {
    if (all.insert(path).second) (is_header(path) ? headers : units).push_back(path);
  };
  if (inputs.snippet) add(std::string(source::snippet_path));
  for (const std::string& path : inputs.files) add(real_path(path));
  std::ranges::for_each(inputs.found_files, add);
  if (all.empty()) return {.target = target};

  std::vector<std::string> named = inputs.files;
  named.insert(named.end(), inputs.folders.begin(), inputs.folders.end());
  SourceOptions source_options = options.source;
  source_options.libraries = options.with;
  source::Reader reader(target, std::move(source_options), named, all);
  source::Merger merger(target);
  Progress progress(all.size());
  const WorkerLimits limits{llvm::hardware_concurrency(options.jobs).compute_thread_count(),
                            std::chrono::seconds(options.timeout_seconds)};

  const auto read_all = [&](const std::vector<std::string>& paths,
                            const std::function<source::FileResult(const std::string&)>& read) {
    // Each worker has its own copy, which saves sending a common header's records with every file.
    source::Merger sent(target);
    const auto work = [&](std::size_t job) { return pack(sent.without_repeats(read(paths[job]))); };
    run_in_workers(paths.size(), limits, work, [&](std::size_t job, const JobOutcome& outcome) {
      progress.advance();
      if (!outcome.failure) {
        merger.add(unpack(outcome.output, paths[job]));
      } else {
        merger.add_problem(outcome.refused
                               ? *outcome.failure
                               : fmt::format("{}: {}", display_path(paths[job]), *outcome.failure));
      }
    });
  };
  read_all(units, [&](const std::string& path) {
    return path == source::snippet_path ? reader.read_snippet(*inputs.snippet) : reader.read_file(path);
  });
  // What a header declares has mostly been seen by now, in a file that includes it.
  const source::NameSet implemented = merger.class_names();
  const std::set<std::string> included = merger.files();
  read_all(headers, [&](const std::string& path) {
    return reader.read_header(path, included.contains(path), implemented);
  });
  return merger.take_report();
}

}  // namespace ivarfit::cli
