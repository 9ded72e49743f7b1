#include "driver/inputs/build_database.h"

#include <llvm/ADT/STLExtras.h>

#include "project/source_files.h"

namespace ivarfit::driver {

BuildDatabase::BuildDatabase(const std::string& path, const SourceInputs& sources) {
  if (path.empty()) return;
  files_.insert(sources.found_files.begin(), sources.found_files.end());
  for (const std::string& file : sources.files) files_.insert(real_path(file));
  if (!files_.empty()) commands_.emplace(path, files_);
}

void BuildDatabase::add_notes(Report& report) {
  if (commands_) llvm::append_range(report.notes, commands_->notes_on(files_, report.target));
}

}  // namespace ivarfit::driver
