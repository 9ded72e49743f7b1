#include "cli/inputs.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

#include <algorithm>
#include <bit>

#include "cli/input_options.h"
#include "cli/progress.h"
#include "support/error.h"

#ifdef __linux__
#include <sys/auxv.h>
#endif

namespace ivarfit::cli {
namespace {

std::string cache_folder() {
  llvm::SmallString<128> folder;
  if (const std::optional<std::string> chosen = llvm::sys::Process::GetEnv("IVARFIT_CACHE_DIR")) {
    folder = *chosen;
  } else if (llvm::sys::path::cache_directory(folder) && llvm::sys::path::is_absolute(folder)) {
    llvm::sys::path::append(folder, "ivarfit");
  } else {
    return {};
  }
  return folder.empty() || llvm::sys::fs::make_absolute(folder) ? "" : folder.str().str();
}

}  // namespace

std::string own_program() {
  static int address_in_program = 0;
#ifdef __linux__
  // LLVM falls back on this where /proc is not mounted, as in a bare chroot.
  const auto* started_as = std::bit_cast<const char*>(getauxval(AT_EXECFN));
#else
  const char* started_as = "ivarfit";
#endif
  return llvm::sys::fs::getMainExecutable(started_as, &address_in_program);
}

Settings load_settings(const std::vector<std::string>& paths, const InputOptions& flags,
                       const OutputOptions& output) {
  Settings settings = settings_for(paths, flags);
  const InputOptions& input = settings.input;
  for (const std::vector<std::string>& files :
       {paths,
        input.with,
        input.source.forced_includes,
        {settings.file, settings.counts, input.source.build_folder}}) {
    for (const std::string& file : files) output.spare(file);
  }
  return settings;
}

driver::Host host_for(const OutputOptions& output) {
  return {.program = own_program(),
          .cache = {cache_folder()},
          .warn = tell,
          .note_read = [&output](const std::string& path) { output.spare(path); },
          .progress = Progress()};
}

Report read_quietly(const std::vector<std::string>& paths, const InputOptions& options) {
  return driver::read_inputs(paths, options,
                             {.program = own_program(), .cache = {cache_folder()}, .progress = Progress()});
}

Report read_inputs(const std::vector<std::string>& paths, const InputOptions& options,
                   const OutputOptions& output) {
  Report report = driver::read_inputs(paths, options, host_for(output));
  tell_remarks(report);
  return report;
}

void tell_remarks(const Report& report) {
  check_allocator(report.target, report.allocator);
  const bool found_nothing = std::ranges::none_of(report.types, &Type::listed) && report.inactive.empty();
  const bool failed = found_nothing && !report.problems.empty();
  if (!failed) std::ranges::for_each(report.notes, tell, &Remark::text);
  std::ranges::for_each(report.problems.begin(), report.problems.end() - (failed ? 1 : 0), tell,
                        &Remark::text);
  if (failed) throw Error("{}", report.problems.back().text);
}

}  // namespace ivarfit::cli
