#include "driver/inputs/owners.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <map>
#include <set>

#include "project/source_files.h"

namespace ivarfit::driver {
namespace {

/// "Kit" of "Kit.framework/Kit", "libKit.dylib" and "libKit.a(View.o)".
llvm::StringRef image_name(llvm::StringRef path) {
  if (path.ends_with(")")) path = path.rsplit('(').first;
  llvm::StringRef name = llvm::sys::path::filename(path);
  if (name.consume_back(".a") || name.consume_back(".dylib")) name.consume_front("lib");
  // Xcode puts the code of an app that it builds for debugging in App.debug.dylib.
  name.consume_back(".debug");
  return name;
}

Owner owner_in_binary(const Type& type) {
  const llvm::StringRef image = type.image;
  const llvm::StringRef swift_name =
      type.kind == Kind::swift_class && type.swift.name.empty() ? type.name : type.swift.name;
  const llvm::StringRef module = swift_name.contains('.') ? swift_name.split('.').first : "";
  return {.module = std::string_view(module.empty() ? image_name(image) : module),
          .is_test = image.contains(".xctest/")};
}

}  // namespace

project::BuildMap follow_projects(std::initializer_list<SourceInputs*> sources, const InputOptions& options,
                                  bool is_settled, Target& target) {
  std::set<std::string> files;
  for (const SourceInputs* inputs : sources) {
    files.insert(inputs->found_files.begin(), inputs->found_files.end());
    files.insert(inputs->swift.files.begin(), inputs->swift.files.end());
    std::ranges::transform(inputs->files, std::inserter(files, files.end()), real_path);
  }
  // The same settings file serves a saved report or a binary, which has no project.
  if (files.empty()) return {};
  BuildChoice choice = options.build;
  TargetRequest request = options.target;
  if (is_settled) {
    request.arch = target.arch;
    choice.platform = target.platform;
  }
  project::BuildMap builds = project::map_builds(std::vector(files.begin(), files.end()), choice, request);
  target.platform = builds.platform;
  for (SourceInputs* inputs : sources)
    std::erase_if(inputs->found_files,
                  [&builds](const std::string& file) { return builds.unneeded_files.contains(file); });
  return builds;
}

void assign_owners(const project::BuildMap& builds, const BuildChoice& choice, Report& report) {
  report.absorb({.notes = builds.notes, .builds = builds.used});
  std::map<std::string_view, Owner> by_file;
  for (Type& type : report.types) {
    if (!type.is_from_source()) {
      if (type.owner.module.empty()) type.owner = owner_in_binary(type);
      continue;
    }
    if (!type.saved_in.empty()) continue;
    const Atom file = type.kind == Kind::objc_class && !type.image.empty() ? type.image : type.location.file;
    const auto [known, is_new] = by_file.try_emplace(file);
    const project::FileBuild* build =
        is_new && !builds.files.empty() ? builds.find(real_path(file.str())) : nullptr;
    if (build != nullptr) known->second = {build->module, build->target, build->is_test};
    type.owner = known->second;
    if (!choice.targets.empty() && !llvm::is_contained(choice.targets, type.owner.target))
      type.listed = false;
  }
}

}  // namespace ivarfit::driver
