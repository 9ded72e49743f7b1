#pragma once

#include <string>

#include "driver/inputs/swift_files.h"
#include "model/model.h"
#include "project/input_options.h"
#include "project/targets/build_map.h"
#include "swift/source/reader.h"

namespace ivarfit::driver {

/// Parses `inputs`, and the rest of their projects and `--with` for their names. A file that cannot be read
/// joins the report's problems. Swift is parsed in this process: the parser is our own, and bounded.
swift::source::Sources parse_swift(const SwiftFiles& inputs, const InputOptions& options,
                                   const project::BuildMap& builds, Report& report);

/// The options for the C family: with what the -Swift.h headers would declare, and without `-x swift`.
InputOptions options_for_c(InputOptions options, const swift::source::Sources& sources);

/// A Swift type, or the last of some declarations, laid out. Throws if its size cannot be known.
Type measure_swift(const std::string& subject, Target target, const SourceOptions& options);

}  // namespace ivarfit::driver
