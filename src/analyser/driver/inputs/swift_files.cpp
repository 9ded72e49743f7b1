#include "driver/inputs/swift_files.h"

#include <fmt/core.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <tuple>

#include "driver/inputs/source_inputs.h"
#include "project/source_files.h"
#include "source/project.h"
#include "support/files.h"
#include "swift/syntax/parser.h"

namespace ivarfit::driver {
namespace {

/// An interface is Module.swiftmodule/TRIPLE.swiftinterface, or else Module.swiftinterface.
std::string module_of_interface(const std::filesystem::path& file) {
  const std::string name =
      (file.parent_path().extension() == ".swiftmodule" ? file.parent_path() : file).filename();
  return name.substr(0, name.find('.'));
}

auto suitability_of(const std::string& interface, Target target) {
  const llvm::StringRef name = llvm::sys::path::filename(interface);
  const llvm::StringRef platform = name_of(target.platform);
  const llvm::StringRef system = target.platform == Platform::maccatalyst ? "macabi"
                                 : platform.starts_with("vision")         ? "xros"
                                                                          : platform.split('-').first;
  return std::tuple(name.contains(system), name.contains("macabi") == (system == "macabi"),
                    name.contains("simulator") == target.is_simulator(),
                    name.starts_with(name_of(target.arch)), name.contains(".private."));
}

void keep_better_interface(std::string& best, std::string found, Target target) {
  if (best.empty() ||
      std::tuple(suitability_of(best, target), found) < std::tuple(suitability_of(found, target), best))
    best = std::move(found);
}

bool enter_any(const std::filesystem::path& /*folder*/) { return true; }

}  // namespace

bool is_swift_source(std::string_view path) {
  const llvm::StringRef name = llvm::sys::path::filename(path);
  return name.ends_with_insensitive(".swift") && name != "Package.swift" &&
         !name.starts_with("Package@swift-");
}

std::string load_swift(const std::string& path) {
  return read_text(path, largest_source_file, "a source file");
}

bool is_swift_text(std::string_view text, std::optional<Language> stated) {
  return stated ? stated == Language::swift : swift::syntax::is_plainly_swift(text);
}

void SwiftFiles::add_file(const std::string& path) {
  files.insert(real_path(path));
  named.push_back(path);
}

bool SwiftFiles::add_folder(const std::string& path, const Exclusions& exclusions) {
  bool has_source = false;
  std::map<std::string, std::string> interfaces;
  walk_sources(
      path,
      [&](const std::filesystem::path& folder) {
        return !is_bundle(folder.native()) && !exclusions.cover(folder);
      },
      [&](std::string file) {
        if (exclusions.cover(file)) return;
        if (is_swift_interface(file))
          return keep_better_interface(interfaces[module_of_interface(file)], file, {});
        has_source = true;
        files.insert(std::move(file));
      },
      [](std::string_view file) { return is_swift_source(file) || is_swift_interface(file); });
  if (!has_source && interfaces.empty()) return false;
  // Beside source, an interface only repeats it or belongs to a dependency.
  if (!has_source) {
    for (auto& [module, file] : interfaces) files.insert(std::move(file));
  }
  named.push_back(path);
  return true;
}

SwiftContext find_swift_context(std::span<const std::string> inputs, std::span<const std::string> libraries,
                                Target target) {
  SwiftContext context;
  std::map<std::string, std::string> interfaces;
  const auto is_wanted = [](std::string_view file) {
    return is_swift_source(file) || is_swift_interface(file) || file.ends_with(".h");
  };
  const auto take = [&](std::string file) {
    if (is_swift_interface(file))
      return keep_better_interface(interfaces[module_of_interface(file)], file, target);
    // A generated header only repeats Swift's own declarations.
    if (!file.ends_with("-Swift.h"))
      (file.ends_with(".h") ? context.headers : context.sources).insert(std::move(file));
  };
  std::set<std::string> folders;
  for (const std::string& input : inputs) {
    const std::filesystem::path real = real_path(input);
    const bool is_folder = llvm::sys::fs::is_directory(input);
    const std::optional<std::string> root = source::enclosing_project(is_folder ? real : real.parent_path());
    // Loose files that merely lie side by side, as in Downloads, are no project.
    if (is_folder || root) folders.insert(root.value_or(real));
  }
  for (const std::string& library : libraries) {
    if (llvm::sys::fs::is_directory(library)) {
      folders.insert(real_path(library));
    } else if (is_wanted(library)) {
      take(real_path(library));
    }
  }
  for (const std::string& folder : folders) walk_sources(folder, enter_any, take, is_wanted);
  for (auto& [module, file] : interfaces) context.interfaces.push_back(std::move(file));
  return context;
}

std::optional<std::string> find_sdk_interface(const std::string& sdk, std::string_view module,
                                              Target target) {
  std::string best;
  for (const std::string& folder :
       {fmt::format("{0}/System/Library/Frameworks/{1}.framework/Modules/{1}.swiftmodule", sdk, module),
        fmt::format("{}/usr/lib/swift/{}.swiftmodule", sdk, module)})
    walk_sources(
        folder, enter_any, [&](std::string file) { keep_better_interface(best, std::move(file), target); },
        is_swift_interface);
  return best.empty() ? std::nullopt : std::optional(best);
}

}  // namespace ivarfit::driver
