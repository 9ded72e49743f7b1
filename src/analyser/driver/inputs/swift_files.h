#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/target.h"
#include "project/options.h"
#include "support/exclusions.h"

// Finding Swift files, and what their names may refer to.
namespace ivarfit::driver {

/// A .swift file other than a package's manifest.
bool is_swift_source(std::string_view path);
inline bool is_swift_interface(std::string_view path) { return path.ends_with(".swiftinterface"); }

/// Throws, with the path, if it is no text or is past the limit.
std::string load_swift(const std::string& path);

/// Whether pasted text is read as Swift: because -x says so, or because it plainly is.
bool is_swift_text(std::string_view text, std::optional<Language> stated);

struct SwiftFiles {
  /// By real path: those that the user named, and those that `folders` hold.
  std::set<std::string> files;
  std::optional<std::string> snippet;
  /// The files and folders as the user named them.
  std::vector<std::string> named;

  [[nodiscard]] bool empty() const { return files.empty() && !snippet; }
  void add_file(const std::string& path);
  /// Returns whether it holds any source. Bundles are not entered.
  bool add_folder(const std::string& path, const Exclusions& exclusions);
};

/// What is read only to look names up.
struct SwiftContext {
  std::set<std::string> sources;
  /// One for each module: the one that suits the target best.
  std::vector<std::string> interfaces;
  std::set<std::string> headers;
};

/// Searches the projects that `inputs` belong to, and the files and folders in `libraries`.
SwiftContext find_swift_context(std::span<const std::string> inputs, std::span<const std::string> libraries,
                                Target target);

/// The interface of one of an SDK's modules, if it has one.
std::optional<std::string> find_sdk_interface(const std::string& sdk, std::string_view module, Target target);

}  // namespace ivarfit::driver
