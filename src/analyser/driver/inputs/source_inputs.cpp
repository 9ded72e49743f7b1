#include "driver/inputs/source_inputs.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Threading.h>

#include <algorithm>
#include <set>

#include "driver/workers/pool.h"
#include "driver/workers/wire.h"
#include "project/source_files.h"
#include "source/merger.h"
#include "source/reader.h"
#include "support/error.h"

namespace ivarfit::driver {
namespace {

void check_not_empty(std::string_view text, std::string_view name) {
  llvm::StringRef rest = text;
  rest.consume_front("\xEF\xBB\xBF");
  if (rest.trim().empty()) throw Error("{} is empty", name);
}

}  // namespace

bool is_bundle(std::string_view folder) {
  const llvm::StringRef extension = llvm::sys::path::extension(llvm::StringRef(folder).rtrim('/'));
  return llvm::is_contained({".app", ".appex", ".bundle", ".dSYM", ".framework", ".xcarchive", ".xcframework",
                             ".xcodeproj", ".xctest"},
                            extension);
}

void SourceInputs::add_file(const std::string& path) {
  const bool is_swift = language == Language::swift ||
                        llvm::StringRef(path).ends_with_insensitive(".swift") || is_swift_interface(path);
  check_not_empty(is_swift ? load_swift(path) : load_source(path), path);
  is_swift ? swift.add_file(path) : files.push_back(path);
}

void SourceInputs::add_snippet(std::string text) {
  check_text(text, "standard input");
  check_not_empty(text, "standard input");
  const bool is_swift = is_swift_text(text, language);
  (is_swift ? swift.snippet : snippet) = std::move(text);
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
  const bool has_swift = swift.add_folder(path, exclusions);
  if (found.empty()) return has_swift;
  std::ranges::sort(found);
  found_files.insert(found_files.end(), found.begin(), found.end());
  folders.push_back(path);
  return true;
}

std::size_t SourceInputs::code_file_count() const {
  return swift.files.size() + found_files.size() -
         static_cast<std::size_t>(std::ranges::count_if(found_files, is_header));
}

Report read_sources(const SourceInputs& inputs, const InputOptions& options, const project::BuildMap& builds,
                    Target target, const Host& host) {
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
  Pool pool(host.program, llvm::hardware_concurrency(options.jobs).compute_thread_count(),
            options.timeout_seconds);
  pool.brief(ReaderSetup{target, std::move(source_options), named, all, inputs.snippet,
                         options.timeout_seconds, options.no_cache ? CachePlace() : host.cache});

  source::Merger merger(target);
  std::size_t done = 0;
  const auto read_all = [&](const std::vector<std::string>& paths, const auto& job_for) {
    std::vector<Request> jobs;
    std::ranges::transform(paths, std::back_inserter(jobs), job_for);
    pool.run(jobs, [&](std::size_t job, const Answer& answer) {
      host.progress(++done, all.size());
      if (answer.status == Answer::Status::done)
        return merger.add(from_wire<source::FileResult>(answer.content));
      merger.add_problem(answer.status == Answer::Status::refused
                             ? Remark{codes::unreadable_input, answer.content}
                             : unreadable(display_path(paths[job]), answer.content));
    });
  };
  const auto settings_of = [&builds](const std::string& path) {
    const project::FileBuild* build = builds.find(path);
    return build != nullptr ? build->c_family : BuildSettings();
  };
  read_all(units, [&](const std::string& path) { return ReadFile{path, settings_of(path)}; });
  // What a header declares has mostly been seen by now, in a file that includes it.
  pool.brief(ImplementedClasses{merger.class_names()});
  read_all(headers, [&](const std::string& path) {
    return ReadHeader{path, merger.files().contains(path), settings_of(path)};
  });
  std::ranges::for_each(merger.files(), host.note_read);
  return merger.take_report();
}

}  // namespace ivarfit::driver
