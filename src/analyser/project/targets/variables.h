#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/target.h"
#include "project/targets/limits.h"

// Xcode's build settings. Packages and podspecs are put in the same terms, as Xcode itself builds both.
namespace ivarfit::project {

struct Assignment {
  /// With any conditions: `OTHER_CFLAGS[sdk=iphoneos*]`.
  std::string name;
  std::string value;
};

/// Settings from one place, such as an .xcconfig with all that it includes. Later ones win.
struct Layer {
  std::vector<Assignment> assignments;
  /// Files that it should have included.
  std::vector<std::string> missing_files;
};

/// From the weakest to the strongest.
using Layers = std::vector<std::shared_ptr<const Layer>>;

/// As in SDKROOT: "iphoneos".
std::string_view sdk_name(Platform platform);
/// "IPHONEOS_DEPLOYMENT_TARGET".
std::string deployment_setting(Platform platform);
/// The device of a simulator, or else the platform itself.
Platform device_of(Platform platform);
/// Confines an assignment to a platform and its simulator, when put after the name.
std::string platform_condition(Platform platform);

/// Splits as a shell does.
std::vector<std::string> split_setting(std::string_view text);
/// The reverse, for one word.
std::string quoted_word(std::string_view word);
/// An assignment that keeps what was there.
Assignment appending(std::string name, std::string_view words);

/// The values of settings in one build. What cannot be told has `unknown_mark` in it.
class Variables {
 public:
  /// The layers must outlive this.
  Variables(const Layers& layers, std::string_view configuration, Target target);

  /// Empty if nothing sets it. Throws past the limits.
  std::string text(std::string_view name);
  std::vector<std::string> words(std::string_view name) { return split_setting(text(name)); }
  /// Any text, with its variables replaced.
  std::string expand(std::string_view text) { return expand(text, {}, {}); }

 private:
  /// The values given to one name, from the weakest.
  using History = std::span<const std::string_view>;

  std::string value_of(std::string_view name, History history);
  std::string expand(std::string_view text, std::string_view name, History earlier);
  std::string reference(std::string_view written, std::string_view name, History earlier);

  std::map<std::string_view, std::vector<std::string_view>> histories_;
  std::string configuration_;
  Allowance allowance_{largest_settings};
};

}  // namespace ivarfit::project
