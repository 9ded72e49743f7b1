#include "cli/source_inputs.h"

#include "layout/error.h"

namespace ivarfit::cli {

void SourceInputs::add_file(const std::string& path) { throw Error("{}: source is not read yet", path); }

void SourceInputs::add_snippet(std::string /*text*/) { add_file("-"); }

bool SourceInputs::add_folder(const std::string& /*path*/) { return false; }

Report read_sources(const SourceInputs& /*inputs*/, const InputOptions& /*options*/, Target target) {
  return {.target = target};
}

}  // namespace ivarfit::cli
