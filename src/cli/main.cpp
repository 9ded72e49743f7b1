#include "cli/app.h"

// NOLINTNEXTLINE(bugprone-exception-escape): anything but an Error is a fault in the program, and should end
// it.
int main(int argc, char** argv) { return ivarfit::cli::run(argc, argv); }
