#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "project/objc_exports.h"

namespace ivarfit {

enum class Language : std::uint8_t { c, cxx, objc, objcxx, swift };

/// As Clang's -x spells it.
std::string_view name_of(Language language);
Language parse_language(std::string_view name);

constexpr bool is_cxx(Language language) { return language == Language::cxx || language == Language::objcxx; }
constexpr bool is_objc(Language language) {
  return language == Language::objc || language == Language::objcxx;
}

/// By real path, text to read in place of a file's own: that is how a fix is checked before it is written.
using EditedFiles = std::map<std::string, std::string, std::less<>>;

/// What the user may say about how source is compiled. None of it is required.
struct SourceOptions {
  std::vector<std::string> include_folders;
  /// Headers are found by name anywhere below these, and below `include_folders`, if all else fails.
  std::vector<std::string> libraries;
  std::vector<std::string> defines;
  std::vector<std::string> undefines;
  std::vector<std::string> forced_includes;
  std::optional<Language> language;
  /// Where compile_commands.json is.
  std::string build_folder;
  std::string sdk;
  EditedFiles edited_files;
  /// What the project's Swift shows to Objective-C through -Swift.h.
  std::vector<ObjcExport> swift_exports;
};

}  // namespace ivarfit
