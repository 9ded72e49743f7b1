#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <tuple>

#include "project/targets/discovery.h"
#include "project/targets/file_build.h"
#include "project/targets/node.h"
#include "support/error.h"

namespace {

/// Whatever is handed to the compiler must be known.
void check_targets(const ivarfit::project::ProjectFile& file) {
  using namespace ivarfit::project;
  for (const BuildTarget& target : file.targets) {
    for (const Member& member : target.members) std::ignore = member.files.covers("sources/kit/a.m");
    const FileBuild build =
        build_of(file, target, {}, {target.members.empty() ? "" : target.members.back().flags});
    if (!std::ranges::all_of(build.c_family.flags, is_known) ||
        !std::ranges::all_of(build.swift.conditions, is_known))
      std::abort();
  }
}

}  // namespace

// The input is read as each kind of project file. What follows a form feed is every .xcconfig.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto [project, xcconfig] = llvm::StringRef(reinterpret_cast<const char*>(data), size).split('\f');
  for (const std::string path : {"/k/K.xcodeproj", "/k/Package.swift", "/k/K.podspec", "/k/K.podspec.json"}) {
    const auto read = [&](const std::string& wanted) {
      return (wanted.starts_with(path) ? project : xcconfig).str();
    };
    std::ignore =
        ivarfit::failure_of([&] { check_targets(ivarfit::project::read_project(path, "Release", read)); });
  }
  return 0;
}
