#pragma once

namespace ivarfit::cli {

/// Runs the command line, and returns the exit status.
int run(int argc, char** argv);

}  // namespace ivarfit::cli
