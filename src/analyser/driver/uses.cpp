#include "driver/uses.h"

#include <llvm/Support/Threading.h>

#include "driver/workers/pool.h"
#include "driver/workers/wire.h"
#include "project/targets/build_map.h"

namespace ivarfit::driver {

std::vector<fix::FileUses> find_uses(const std::vector<std::string>& files,
                                     const std::vector<fix::Subject>& subjects,
                                     const std::vector<std::string>& inputs, const InputOptions& options,
                                     Target target, const Host& host) {
  if (files.empty()) return {};
  SourceOptions source_options = options.source;
  source_options.libraries = options.with;
  Pool pool(host.program, llvm::hardware_concurrency(options.jobs).compute_thread_count(),
            options.timeout_seconds);
  pool.brief(ReaderSetup{.target = target,
                         .options = std::move(source_options),
                         .named = inputs,
                         .timeout_seconds = options.timeout_seconds});
  pool.brief(UsesWanted{subjects});

  BuildChoice choice = options.build;
  choice.platform = target.platform;
  const project::BuildMap builds = project::map_builds(files, choice, options.target);
  std::vector<Request> jobs;
  jobs.reserve(files.size());
  for (const std::string& path : files) {
    const project::FileBuild* build = builds.find(path);
    jobs.emplace_back(FindUses{path, build != nullptr ? build->c_family : BuildSettings()});
  }
  std::vector<fix::FileUses> results;
  pool.run(jobs, [&](std::size_t job, const Answer& answer) {
    host.progress(job + 1, jobs.size());
    results.push_back(answer.status == Answer::Status::done ? from_wire<fix::FileUses>(answer.content)
                                                            : fix::FileUses{.failure = answer.content});
  });
  return results;
}

}  // namespace ivarfit::driver
