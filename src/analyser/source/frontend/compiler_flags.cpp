#include "source/frontend/compiler_flags.h"

#include <algorithm>

namespace ivarfit::source {

std::vector<std::string> front_end_flags(const Unit& unit) {
  std::vector<std::string> flags;
  const auto add = [&flags](std::initializer_list<std::string_view> words) {
    flags.insert(flags.end(), words.begin(), words.end());
  };

  add({"-triple", unit.target.triple(), "-x", name_of(unit.language),
       is_cxx(unit.language) ? "-std=gnu++20" : "-std=gnu17"});
  add({"-target-feature", unit.target.is_intel() ? "+sse4.1" : "+neon", "-fmax-type-align=16", "-fblocks"});
  add({"-fgnuc-version=4.2.1", "-fdefine-target-os-macros", "-fexceptions", "-fcxx-exceptions"});
  if (is_objc(unit.language)) {
    add({unit.target.platform == Platform::macos ? "-fobjc-runtime=macosx-12" : "-fobjc-runtime=ios-15",
         "-fobjc-arc", "-fobjc-exceptions"});
  }
  // Typo correction would quietly put one type in another's place.
  add({"-fno-spell-checking", "-fno-caret-diagnostics", "-Wno-everything", "-Wsystem-headers",
       "-Werror=implicit-int", "-Werror=duplicate-protocol"});

  const SourceOptions& options = unit.options;
  add({"-nostdsysteminc", "-nobuiltininc"});
  for (const std::string& folder : options.include_folders) add({"-I", folder});
  if (!options.sdk.empty() && is_cxx(unit.language))
    add({"-internal-isystem", options.sdk + "/usr/include/c++/v1"});
  add({"-internal-isystem", builtin_folder});
  if (!options.sdk.empty()) {
    add({"-internal-isystem", options.sdk + "/usr/include", "-iframework",
         options.sdk + "/System/Library/Frameworks"});
  }
  add({"-idirafter", search_folder});

  for (const std::string& name : options.undefines) {
    if (!name.ends_with('*')) add({"-U", name});
  }
  for (const std::string& definition : options.defines) {
    if (std::ranges::count(options.undefines, definition.substr(0, definition.find('='))) == 0)
      add({"-D", definition});
  }
  add({"-include", prelude_path, "-include", guesses_path});
  for (const std::string& header : options.forced_includes) add({"-include", header});
  flags.insert(flags.end(), unit.flags.begin(), unit.flags.end());
  flags.push_back(unit.main_path);
  return flags;
}

}  // namespace ivarfit::source
