#pragma once

#include <span>
#include <string>
#include <vector>

#include "driver/host.h"
#include "model/model.h"
#include "project/input_options.h"
#include "source/measure.h"

// From paths to a resolved report.
namespace ivarfit::driver {

/// Reads files, folders and `-` into one report with its chains resolved. An input that cannot be read is
/// among the report's problems; options that cannot be followed throw.
Report read_inputs(const std::vector<std::string>& paths, const InputOptions& options, const Host& host);

/// The size and alignment of a type or an expression. Throws if they are not certain.
source::Measure measure(const std::string& subject, Target target, const SourceOptions& options,
                        const Host& host);

/// If the driver started this process as a worker, does that work and exits. Otherwise returns at once.
void serve_as_worker(std::span<char*> arguments);

}  // namespace ivarfit::driver
