#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/process.h"

// Seeded random source, for comparing ivarfit with a compiler, a binary or a running program.
namespace ivarfit::test {

struct ProjectShape {
  unsigned classes = 12;
  unsigned classes_per_file = 2;
  /// Only types that Linux lays out as Apple does, and with no prelude but <Foundation/Foundation.h>.
  bool portable = false;
  bool bit_fields = true;
};

struct RandomProject {
  /// "C0", "C1" and so on, each declared in the header of its name. Superclasses come first.
  std::vector<std::string> classes;
  /// The full paths of the .m files.
  std::vector<std::string> sources;
  /// Give this to Clang as -I: it holds a minimal <Foundation/Foundation.h>.
  std::string clang_include_folder;
};

/// Writes a hierarchy under NSObject into `scratch`'s folder "project". Its ivars stand in interfaces,
/// extensions and implementations, or are synthesized; each declaration has a line and a comment of its own.
RandomProject write_random_project(const Scratch& scratch, std::uint32_t seed,
                                   const ProjectShape& shape = {});

/// C structs and unions "R0", "R1" and so on, with nesting, arrays, bit-fields, packing and alignment.
std::string random_records(std::uint32_t seed, unsigned count);

}  // namespace ivarfit::test
