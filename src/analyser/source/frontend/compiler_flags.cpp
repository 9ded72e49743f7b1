#include "source/frontend/compiler_flags.h"

#include <initializer_list>
#include <string_view>
#include <utility>

#include "project/command_target.h"
#include "source/trace/toolchain.h"

namespace ivarfit::source {
namespace {

class FlagWriter {
 public:
  explicit FlagWriter(const Unit& unit) : unit_(unit), build_(unit.build), flags_(build_.dialect_flags) {}

  std::vector<std::string> write() && {
    if (flags_.empty()) add_usual_dialect();
    add({"-triple", triple_of(unit_.target, build_.deployment_target), "-x", name_of(unit_.language),
         "-fdefine-target-os-macros"});
    const char* usual_standard = is_cxx(unit_.language) ? "gnu++20" : "gnu17";
    if (!unit_.standard().empty() || build_.dialect_flags.empty())
      add({"-std=" + (unit_.standard().empty() ? usual_standard : unit_.standard())});
    // Typo correction would quietly put one type in another's place.
    add({"-fno-spell-checking", "-fno-caret-diagnostics", "-Wno-everything", "-Wsystem-headers",
         "-Werror=implicit-int", "-Werror=duplicate-protocol"});
    add_search_folders();
    for (const std::string& macro : toolchain_macros(unit_)) add({"-D", macro});
    for (const MacroSetting& macro : build_.macros) add({macro.undefines ? "-U" : "-D", macro.text});
    add({"-include", prelude_path, "-include", guesses_path});
    for (const std::string& header : build_.forced_includes) add({"-include", header});
    add({unit_.main_path});
    return std::move(flags_);
  }

 private:
  void add(std::initializer_list<std::string_view> words) {
    flags_.insert(flags_.end(), words.begin(), words.end());
  }

  /// What Xcode's driver would pass on for a new project.
  void add_usual_dialect() {
    const Target target = unit_.target;
    add({"-target-feature", target.is_intel() ? "+sse4.1" : "+neon", "-fmax-type-align=16", "-fblocks"});
    add({"-fgnuc-version=4.2.1", "-fexceptions", "-fcxx-exceptions"});
    if (!is_objc(unit_.language)) return;
    add({target.platform == Platform::macos ? "-fobjc-runtime=macosx-12" : "-fobjc-runtime=ios-15",
         "-fobjc-exceptions", build_.arc.value_or(true) ? "-fobjc-arc" : "-fobjc-weak"});
  }

  void add_search_folders() {
    const std::string& sdk = build_.sdk;
    add({"-nostdsysteminc", "-nobuiltininc"});
    for (const std::string& folder : build_.quote_folders) add({"-iquote", folder});
    for (const std::string& folder : build_.include_folders) add({"-I", folder});
    for (const std::string& folder : build_.framework_folders) add({"-F", folder});
    if (!sdk.empty() && is_cxx(unit_.language)) add({"-internal-isystem", sdk + "/usr/include/c++/v1"});
    add({"-internal-isystem", builtin_folder});
    for (const std::string& root : unit_.sdk_roots()) {
      add({"-internal-isystem", root + "/usr/include"});
      for (const char* folder : sdk_framework_folders) add({"-iframework", root + folder});
    }
    add({"-idirafter", search_folder});
  }

  const Unit& unit_;
  const BuildSettings& build_;
  std::vector<std::string> flags_;
};

}  // namespace

std::vector<std::string> front_end_flags(const Unit& unit) { return FlagWriter(unit).write(); }

}  // namespace ivarfit::source
