// The reader of binaries again. With seeds of its own, every mutation is spent on Swift's metadata.
#include "macho.cpp"  // NOLINT(bugprone-suspicious-include)
