#include "project/targets/file_build.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <set>

#include "project/targets/node.h"

// From a target's settings to what Xcode would tell the compilers. An unknown part of a setting is kept as
// narrow as it can be: `A=$(UNSET)` leaves one macro in doubt, `$(UNSET)/include` none, and `$(UNSET)` all.
namespace ivarfit::project {
namespace {

/// Flags of which only the known ones are kept.
struct KnownFlags {
  std::vector<std::string> words;
  std::set<std::string> open_macros;
  bool complete = true;

  void add_macro(llvm::StringRef definition) {
    const llvm::StringRef name = definition.split('=').first;
    if (is_known(definition)) {
      words.push_back("-D" + definition.str());
    } else if (is_known(name)) {
      open_macros.insert(name.str());
    } else {
      complete = false;
    }
  }

  void add(const std::vector<std::string>& flags) {
    for (std::size_t index = 0; index < flags.size(); ++index) {
      llvm::StringRef flag = flags[index];
      if (flag.consume_front("-D")) {
        add_macro(flag.empty() && index + 1 < flags.size() ? flags[++index] : flag);
      } else if (is_known(flag)) {
        words.push_back(flag.str());
      } else if (!words.empty() &&
                 llvm::is_contained({"-I", "-F", "-isystem", "-iquote", "-iframework"}, words.back())) {
        words.pop_back();
      } else if (!flag.starts_with("-I") && !flag.starts_with("-F") && !flag.starts_with("-W") &&
                 !flag.starts_with("-fmodule")) {
        complete = false;
      }
    }
  }
};

KnownFlags c_flags(Variables& variables, const FileTraits& file) {
  KnownFlags flags;
  if (const std::string level = variables.text("GCC_OPTIMIZATION_LEVEL"); is_known(level)) {
    flags.words.push_back("-O" + level);
  } else {
    flags.open_macros = {"__OPTIMIZE__", "__OPTIMIZE_SIZE__"};
  }
  const std::string assertions = variables.text("ENABLE_NS_ASSERTIONS");
  if (!is_known(assertions)) flags.open_macros.emplace("NS_BLOCK_ASSERTIONS");
  if (assertions == "NO") flags.add_macro("NS_BLOCK_ASSERTIONS=1");
  if (variables.text("GCC_SHORT_ENUMS") == "YES") flags.words.emplace_back("-fshort-enums");
  if (const std::string type = variables.text("GCC_INPUT_FILETYPE"); !language_flags(type).empty())
    flags.add(split_setting(language_flags(type)));
  for (const char* name :
       {"GCC_PREPROCESSOR_DEFINITIONS", "GCC_PREPROCESSOR_DEFINITIONS_NOT_USED_IN_PRECOMPS"}) {
    for (const std::string& definition : variables.words(name)) flags.add_macro(definition);
  }
  for (const char* name :
       {"WARNING_CFLAGS", file.is_cxx ? "OTHER_CPLUSPLUSFLAGS" : "OTHER_CFLAGS", "COMPILER_FLAGS"})
    flags.add(variables.words(name));
  flags.add(split_setting(variables.expand(file.flags)));
  return flags;
}

KnownFlags swift_flags(Variables& variables) {
  KnownFlags flags;
  for (const std::string& name : variables.words("SWIFT_ACTIVE_COMPILATION_CONDITIONS"))
    flags.add_macro(name);
  std::vector<std::string> words;
  bool for_clang = false;
  for (std::string& word : variables.words("OTHER_SWIFT_FLAGS")) {
    if (std::exchange(for_clang, word == "-Xcc") || for_clang) continue;
    words.push_back(std::move(word));
  }
  flags.add(words);
  return flags;
}

/// Puts in doubt every macro that `extended` defines and `flags` does not.
void open_differences(KnownFlags& flags, const KnownFlags& extended) {
  const std::set<std::string> known(flags.words.begin(), flags.words.end());
  for (llvm::StringRef word : extended.words) {
    if (!known.contains(word.str()) && word.consume_front("-D"))
      flags.open_macros.insert(word.split('=').first.str());
  }
  flags.open_macros.insert(extended.open_macros.begin(), extended.open_macros.end());
  flags.complete &= extended.complete;
}

void drop_open_macros(KnownFlags& flags) {
  std::erase_if(flags.words, [&flags](llvm::StringRef word) {
    return word.consume_front("-D") && flags.open_macros.contains(word.split('=').first.str());
  });
}

std::string known_setting(Variables& variables, std::string_view name) {
  std::string text = variables.text(name);
  return is_known(text) && text != "compiler-default" ? text : "";
}

std::optional<bool> switch_setting(Variables& variables, std::string_view name) {
  const std::string text = variables.text(name);
  return is_known(text) ? std::optional(text == "YES") : std::nullopt;
}

std::string path_setting(Variables& variables, std::string_view name, std::string_view folder) {
  const std::string text = known_setting(variables, name);
  return text.empty() ? "" : path_from(folder, llvm::StringRef(text).trim('"'));
}

std::vector<std::string> search_paths(Variables& variables, std::string_view name, std::string_view folder) {
  std::vector<std::string> paths;
  for (const std::string& path : variables.words(name)) {
    // Headers anywhere below a folder are found by name in any case.
    if (is_known(path) && !path.ends_with("**")) paths.push_back(path_from(folder, path));
  }
  return paths;
}

BuildSettings c_settings(Variables& variables, const KnownFlags& flags, std::string_view folder,
                         Target machine) {
  BuildSettings settings{.lists_every_macro = flags.complete,
                         .open_macros = {flags.open_macros.begin(), flags.open_macros.end()},
                         .quote_folders = search_paths(variables, "USER_HEADER_SEARCH_PATHS", folder),
                         .include_folders = search_paths(variables, "HEADER_SEARCH_PATHS", folder),
                         .framework_folders = search_paths(variables, "FRAMEWORK_SEARCH_PATHS", folder),
                         .lists_every_forced_include = is_known(variables.text("GCC_PREFIX_HEADER")),
                         .c_standard = known_setting(variables, "GCC_C_LANGUAGE_STANDARD"),
                         .cxx_standard = known_setting(variables, "CLANG_CXX_LANGUAGE_STANDARD"),
                         .arc = switch_setting(variables, "CLANG_ENABLE_OBJC_ARC"),
                         .modules = switch_setting(variables, "CLANG_ENABLE_MODULES")};
  if (settings.deployment_target.tryParse(known_setting(variables, deployment_setting(machine.platform))))
    settings.deployment_target = {};
  if (std::string prefix = path_setting(variables, "GCC_PREFIX_HEADER", folder); !prefix.empty())
    settings.forced_includes.push_back(std::move(prefix));
  settings.flags = flags.words;
  settings.folder = folder;
  return settings;
}

SwiftSettings swift_settings(Variables& variables, const KnownFlags& flags, std::string_view folder) {
  SwiftSettings settings{.lists_every_condition = flags.complete,
                         .open_conditions = {flags.open_macros.begin(), flags.open_macros.end()},
                         .bridging_header = path_setting(variables, "SWIFT_OBJC_BRIDGING_HEADER", folder),
                         .language_version = known_setting(variables, "SWIFT_VERSION")};
  for (llvm::StringRef word : flags.words) {
    if (word.consume_front("-D")) settings.conditions.push_back(word.str());
  }
  return settings;
}

std::string module_in(Variables& variables) {
  const std::string name = known_setting(variables, "PRODUCT_MODULE_NAME");
  return name.empty() ? variables.expand("$(TARGET_NAME:c99extidentifier)") : name;
}

}  // namespace

std::string module_of(const BuildTarget& target, Target machine) {
  Variables variables(target.settings, target.configuration, machine);
  return module_in(variables);
}

FileBuild build_of(const ProjectFile& project, const BuildTarget& target, Target machine,
                   const FileTraits& file) {
  Variables variables(target.settings, target.configuration, machine);
  KnownFlags c_family = c_flags(variables, file);
  KnownFlags swift = swift_flags(variables);
  if (!target.options.empty()) {
    Layers layers = target.settings;
    layers.insert(layers.end(), target.options.begin(), target.options.end());
    Variables extended(layers, target.configuration, machine);
    open_differences(c_family, c_flags(extended, file));
    open_differences(swift, swift_flags(extended));
  }
  drop_open_macros(c_family);
  drop_open_macros(swift);
  return {.target = target.name,
          .module = module_in(variables),
          .is_test = target.role == Role::test,
          .platform = machine.platform,
          .c_family = c_settings(variables, c_family, project.folder, machine),
          .swift = swift_settings(variables, swift, project.folder)};
}

}  // namespace ivarfit::project
