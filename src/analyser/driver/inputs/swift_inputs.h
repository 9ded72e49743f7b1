#pragma once

#include <string>
#include <vector>

#include "driver/inputs/swift_files.h"
#include "model/model.h"
#include "project/input_options.h"
#include "project/objc_exports.h"
#include "swift/source/reader.h"

namespace ivarfit::driver {

/// Parses `inputs`, and the rest of their projects and `--with` for their names. A file that cannot be read
/// joins the report's problems. Swift is parsed in this process: the parser is our own, and bounded.
swift::source::Sources parse_swift(const SwiftFiles& inputs, const InputOptions& options, Report& report);

/// What the -Swift.h headers of these files would declare.
std::vector<ObjcExport> objc_exports_of(const swift::source::Sources& sources);

/// A Swift type, or the last of some declarations, laid out. Throws if its size cannot be known.
Type measure_swift(const std::string& subject, Target target, const SourceOptions& options);

}  // namespace ivarfit::driver
