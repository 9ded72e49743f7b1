#include "cli/app.h"

int main(int argc, char** argv) { return ivarfit::cli::run(argc, argv); }
