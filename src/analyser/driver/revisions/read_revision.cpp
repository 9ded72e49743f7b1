#include "driver/revisions/read_revision.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <fstream>

#include "driver/driver.h"
#include "driver/revisions/snapshot.h"
#include "driver/workers/wire.h"
#include "project/source_files.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"

namespace ivarfit::driver {
namespace {

namespace fs = std::filesystem;

std::string glob_for(const fs::path& path) {
  std::string glob;
  for (const char character : path.native()) {
    if (llvm::StringRef("*?[]{}\\").contains(character)) glob += '\\';
    glob += character;
  }
  return glob;
}

class RevisionReader {
 public:
  RevisionReader(const Repository& repository, const Revision& revision, const Host& host)
      : repository_(repository),
        revision_(revision),
        host_(host),
        snapshot_(repository, revision, host.program),
        root_(snapshot_.top() / repository.working_folder().lexically_relative(repository.top())) {
    std::error_code ignored;
    fs::create_directories(root_, ignored);
  }

  Report read(std::vector<std::string> paths, const InputOptions& flags, const Settings& settings) const {
    InputOptions options = without_build_products(repository_, own_options(flags, settings));
    for (std::vector<std::string>* list :
         {&paths, &options.with, &options.source.include_folders, &options.source.forced_includes}) {
      for (std::string& path : *list) path = as_seen_from_root(path);
      std::erase_if(*list, [this](const std::string& path) { return is_newer(path); });
    }
    if (!options.source.sdk.empty())
      options.source.sdk = real_path(repository_.working_folder() / options.source.sdk);
    if (!options.source.build_folder.empty())
      options.source.build_folder = move_commands(options.source.build_folder);

    Host host = host_;
    host.root = root_;
    host.warn = [](std::string_view) {};
    Report report = read_inputs(paths, options, host);
    // Before a project has any source, it has no types, and that is no fault.
    std::erase_if(report.problems, [](const Remark& problem) { return problem.code == codes::no_types; });
    report.absorb({.notes = snapshot_.notes()});
    return from_wire<Report>(to_wire(report, {snapshot_.top(), repository_.top()}));
  }

 private:
  /// The revision's own settings say how its source is compiled, as a second checkout's do.
  [[nodiscard]] InputOptions own_options(const InputOptions& flags, const Settings& settings) const {
    InputOptions options = settings.input;
    if (settings.file.empty() || !flags.config.empty()) return options;
    const std::string file = as_seen_from_root(settings.file);
    if (is_newer(file)) return options;
    const auto failure = failure_of([&] {
      const InputOptions own = parse_settings(read_settings_text(root_ / file), settings.file, flags).input;
      options.source = own.source;
      options.with = own.with;
    });
    if (failure)
      host_.warn(
          fmt::format("today's settings are used for {}, since its own fail: {}", revision_.name, *failure));
    return options;
  }

  /// What lies in the repository is taken from the revision, and the rest from where it is.
  [[nodiscard]] std::string as_seen_from_root(const std::string& path) const {
    const fs::path full = (repository_.working_folder() / path).lexically_normal();
    if (fs::path(path).is_relative() && lies_in(full, repository_.top())) return path;
    const fs::path real = real_path(full);
    return lies_in(real, repository_.top()) ? real.lexically_relative(repository_.working_folder()) : real;
  }

  [[nodiscard]] bool is_newer(const std::string& path) const {
    std::error_code ignored;
    return !fs::exists(root_ / path, ignored);
  }

  /// A compilation database names files by their full paths, so the snapshot needs one that names its own.
  [[nodiscard]] std::string move_commands(const std::string& build_folder) const {
    fs::path file = repository_.working_folder() / build_folder;
    std::error_code ignored;
    if (fs::is_directory(file, ignored)) file /= "compile_commands.json";
    const Relocation move{repository_.top(), snapshot_.top()};
    const fs::path copy = snapshot_.spare_folder() / "compile_commands.json";
    if (!(std::ofstream(copy) << move(read_text(file, 1 << 30, "a compilation database")) << std::flush))
      throw Error("cannot write {}", copy.native());
    return snapshot_.spare_folder();
  }

  const Repository& repository_;
  const Revision& revision_;
  const Host& host_;
  Snapshot snapshot_;
  fs::path root_;
};

}  // namespace

Report read_revision(const Repository& repository, const Revision& revision,
                     const std::vector<std::string>& paths, const InputOptions& flags,
                     const Settings& settings, const Host& host) {
  return RevisionReader(repository, revision, host).read(paths, flags, settings);
}

void reconcile(Report& older, const std::string& older_name, Report& newer) {
  for (Remark& problem : older.problems) problem.text = fmt::format("in {}: {}", older_name, problem.text);
  for (const Remark& note : older.notes) {
    if (note.code == codes::missing_submodule && !llvm::is_contained(newer.notes, note))
      newer.notes.push_back(note);
  }
  for (const auto& [side, other] : {std::pair(&older, &newer), std::pair(&newer, &older)}) {
    if (!side->types.empty()) continue;
    side->target = other->target;
    side->allocator = other->allocator;
  }
}

InputOptions without_build_products(const Repository& repository, InputOptions options) {
  for (const fs::path& path : repository.ignored()) {
    if (is_build_product(path)) options.excluded.push_back(glob_for(repository.top().filename() / path));
  }
  return options;
}

}  // namespace ivarfit::driver
