#pragma once

#include <string>
#include <vector>

#include "binary/containers/binary.h"
#include "driver/inputs/source_inputs.h"
#include "model/model.h"

namespace ivarfit::driver {

struct SavedReport {
  std::string path;
  Report report;
};

/// What one path on the command line turned out to hold.
struct Input {
  std::string path;
  bool has_source = false;
  /// Its source is such as comes with a library, to describe that.
  bool has_only_headers = false;
  std::vector<binary::Binary> binaries;
  std::vector<SavedReport> reports;
  std::vector<Remark> notes;
  std::vector<Remark> problems;
};

/// Tells files apart by their content. Source goes into `sources`, to be read once the target is known.
Input examine_input(const std::string& path, const Exclusions& exclusions, SourceInputs& sources);

}  // namespace ivarfit::driver
