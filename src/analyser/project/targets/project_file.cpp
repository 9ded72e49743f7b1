#include "project/targets/project_file.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/StringSwitch.h>

namespace ivarfit::project {

std::shared_ptr<const Layer> default_settings(std::string_view target) {
  return std::make_shared<Layer>(Layer{{
      // Relative paths are read from the project's folder, whose own name may hold spaces or quotes.
      {"SRCROOT", "."},
      {"SOURCE_ROOT", "."},
      {"PROJECT_DIR", "."},
      {"TARGET_NAME", std::string(target)},
      {"TARGETNAME", std::string(target)},
      {"PRODUCT_NAME", "$(TARGET_NAME)"},
      {"PRODUCT_MODULE_NAME", "$(PRODUCT_NAME:c99extidentifier)"},
      {"GCC_OPTIMIZATION_LEVEL", "s"},
      {"GCC_PREPROCESSOR_DEFINITIONS", ""},
      {"CLANG_ENABLE_OBJC_ARC", "NO"},
      {"OTHER_CFLAGS", ""},
      {"OTHER_CPLUSPLUSFLAGS", "$(OTHER_CFLAGS)"},
      {"WARNING_CFLAGS", ""},
  }});
}

std::string_view language_flags(std::string_view file_type) {
  return llvm::StringSwitch<std::string_view>(file_type)
      .Case("sourcecode.c.c", "-x c ")
      .Case("sourcecode.c.objc", "-x objective-c ")
      .Case("sourcecode.cpp.cpp", "-x c++ ")
      .Case("sourcecode.cpp.objcpp", "-x objective-c++ ")
      .Default("");
}

bool is_debug(std::string_view configuration) {
  const llvm::StringRef name = configuration;
  return name.contains_insensitive("debug") || name.contains_insensitive("development");
}

}  // namespace ivarfit::project
