#include "project/first_settings.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/YAMLParser.h>

#include <set>

#include "project/source_files.h"
#include "support/error.h"

namespace ivarfit {
namespace {

bool is_vendored_folder(llvm::StringRef name) {
  return llvm::is_contained(
      {"pods", "carthage", "vendor", "vendors", "vendored", "thirdparty", "third_party", "third-party",
       "3rdparty", "external", "externals", "node_modules", "submodules", "deriveddata", "sourcepackages"},
      name.lower());
}

bool is_test_folder(llvm::StringRef name) {
  return name.ends_with("Tests") || llvm::is_contained({"test", "tests", "testing"}, name.lower());
}

/// As a YAML string that, as a glob, matches only itself.
std::string quoted_folder(std::string_view name) {
  std::string glob;
  for (const char character : name)
    glob += std::string(llvm::StringRef("*?[]{}\\").contains(character) ? "\\" : "") + character;
  return '"' + llvm::yaml::escape(glob, false) + '"';
}

}  // namespace

FoldersToSkip find_folders_to_skip(const std::filesystem::path& root) {
  namespace fs = std::filesystem;
  std::set<std::string> vendored;
  std::set<std::string> tests;
  bool has_own_source = false;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename();
    std::error_code ignored;
    if (!entry->is_directory(ignored)) {
      has_own_source |= is_source(name) || name.ends_with(".swift");
      // Pods is seldom committed, but it is there once somebody has built the app.
      if (name == "Podfile") vendored.insert("\"Pods\"");
      if (name == "Cartfile") vendored.insert("\"Carthage\"");
      continue;
    }
    if (is_vendored_folder(name)) vendored.insert(quoted_folder(name));
    if (is_test_folder(name)) tests.insert(name.ends_with("Tests") ? "\"*Tests\"" : quoted_folder(name));
    if (name.starts_with('.') || is_vendored_folder(name) || is_test_folder(name))
      entry.disable_recursion_pending();
  }
  if (error) throw Error("{}: {}", root.string(), error.message());
  return {{vendored.begin(), vendored.end()}, {tests.begin(), tests.end()}, has_own_source};
}

std::string first_settings(const FoldersToSkip& folders, std::uint32_t os_version) {
  std::string text = fmt::format(R"(# Settings for ivarfit. `ivarfit diff main` says which types grew.

# The release whose allocator and system classes the sizes are for.
os_version: {}

# Report all growth, and fail only when a type is over its budget.
fail_on: budget

# The largest malloc_size that each type may have. Set them for types with many instances.
# budgets:
#   FeedItem: 96
#   "*Cell": 1280
)",
                                 os_version);
  if (folders.vendored.empty() && folders.tests.empty()) return text;
  text += "\n# Folders whose types are left out.\nexclude:\n";
  for (const std::string& glob : folders.vendored) text += fmt::format("  - {}  # vendored\n", glob);
  for (const std::string& glob : folders.tests) text += fmt::format("  - {}  # tests\n", glob);
  return text;
}

std::string first_workflow(std::string_view action) {
  if (!llvm::Regex("^[-A-Za-z0-9_.]+/[-A-Za-z0-9_./]+@[-A-Za-z0-9_./]+$").match(action))
    throw Error("'{}' is not an action; write OWNER/REPOSITORY@REF", action);
  return fmt::format(R"(name: Type sizes
on:
  pull_request:
  # A build that the default branch has cached serves every pull request.
  push:
    branches: [main, master]
permissions:
  contents: read
  pull-requests: write
jobs:
  ivarfit:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: {}
)",
                     action);
}

}  // namespace ivarfit
