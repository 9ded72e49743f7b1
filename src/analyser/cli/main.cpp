#include "cli/app.h"

// Anything but an Error is a fault in the program, and should end it.
// NOLINTNEXTLINE(bugprone-exception-escape)
int main(int argc, char** argv) { return ivarfit::cli::run(argc, argv); }
