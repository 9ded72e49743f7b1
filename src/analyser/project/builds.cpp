#include "project/builds.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/FileSystem.h>

#include <utility>

#include "project/source_files.h"
#include "project/version_macros.h"
#include "support/error.h"

namespace ivarfit {
namespace {

void put_first(const std::vector<std::string>& first, std::vector<std::string>& list) {
  list.insert(list.begin(), first.begin(), first.end());
}

std::string real_sdk(const std::string& sdk) {
  if (!llvm::sys::fs::is_directory(sdk)) throw Error("--sdk {}: no such folder", sdk);
  return real_path(sdk);
}

}  // namespace

Builds::Builds(SourceOptions options, Target target, const std::set<std::string>& files)
    : options_(std::move(options)), target_(target) {
  if (!options_.build_folder.empty()) commands_.emplace(options_.build_folder, files);
  if (!options_.sdk.empty()) options_.sdk = real_sdk(options_.sdk);
  for (std::string& folder : options_.include_folders) folder = real_path(folder);
  for (const llvm::StringRef name : options_.undefines) {
    if (name.drop_back(name.ends_with("*") ? 1 : 0).find_first_of("*?[") != llvm::StringRef::npos)
      throw Error("-U {}: only a name's end may be left open, as in 'RCT_*'", name.str());
  }
  for (std::string& header : options_.forced_includes) {
    if (!llvm::sys::fs::exists(header)) throw Error("--include {}: no such file", header);
    header = real_path(header);
  }
}

BuildSettings Builds::settings_of_build(const std::string& file, Language language,
                                        BuildSettings of_project) {
  const std::optional<Language> decided = options_.language || is_header(file)
                                              ? std::optional(options_.language.value_or(language))
                                              : std::nullopt;
  if (auto settings = commands_ ? commands_->settings_for(file, target_, decided) : std::nullopt)
    return *settings;

  if (decided) of_project.language = decided;
  std::vector<std::string> words = std::exchange(of_project.flags, {});
  if (words.empty()) return of_project;
  expand_response_files(words, of_project.folder);
  if (decided) words.insert(words.end(), {"-x", std::string(name_of(*decided))});
  add_flags(of_project, words, of_project.folder, of_project.language.value_or(language),
            {target_.arch, of_project.target.platform.value_or(target_.platform)}, driver_answers_);
  return of_project;
}

BuildSettings Builds::settings_for(const std::string& file, Language language,
                                   const BuildSettings& of_project) {
  BuildSettings settings = settings_of_build(file, language, of_project);
  // The user's folders are searched first, and their macros have the last word.
  put_first(options_.include_folders, settings.include_folders);
  settings.forced_includes.insert(settings.forced_includes.end(), options_.forced_includes.begin(),
                                  options_.forced_includes.end());
  for (const std::string& definition : options_.defines) {
    if (!take_version_macro({definition}, settings.target.platform.value_or(target_.platform), settings))
      settings.macros.push_back({definition});
  }
  for (const std::string& name : options_.undefines) {
    if (name.ends_with('*')) {
      settings.undefined_prefixes.push_back(name.substr(0, name.size() - 1));
    } else {
      settings.macros.push_back({name, true});
    }
  }
  if (!options_.sdk.empty()) settings.sdk = options_.sdk;
  settings.sdk = llvm::sys::fs::is_directory(settings.sdk) ? real_path(settings.sdk) : "";
  return settings;
}

}  // namespace ivarfit
