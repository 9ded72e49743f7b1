// A command line has too many spellings for a list of ours: -Wp,-DX, -Xclang -include, -Xarch_arm64, and
// flags that imply others. So Clang's driver reads it, and we take what it would have asked of the front end:
// the macros, the folders, the forced includes, and every option of the language and the target. Nothing else
// is kept, so a command can neither write a file nor load a plug-in.

#include "project/command_line.h"

#include <clang/Basic/TargetOptions.h>
#include <clang/Driver/Options.h>
#include <clang/Driver/Types.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <fmt/core.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <filesystem>

#include "project/clang_driver.h"
#include "project/command_target.h"
#include "project/source_files.h"

namespace ivarfit {

struct FrontEndRequest {
  DriverPlan plan;
  std::vector<std::string> dialect_flags;
};

namespace {

namespace driver_flags = clang::driver::options;

bool has_any_start(llvm::StringRef text, std::initializer_list<llvm::StringRef> starts) {
  return llvm::any_of(starts, [text](llvm::StringRef start) { return text.starts_with(start); });
}

/// Flags of Apple's Clang, or of GCC, that ours does not know and that only shape the code or the outputs.
bool is_harmless_extension(llvm::StringRef flag) {
  return has_any_start(flag, {"-index-",
                              "-ivfsstatcache",
                              "-clang-vendor-feature",
                              "-fcas-",
                              "-fcache-",
                              "-fdepscan",
                              "-fmodule",
                              "-fdeps-",
                              "-fdiagnostics-",
                              "-fno-odr-hash",
                              "-fobjc-msgsend-",
                              "-fno-objc-msgsend-",
                              "-fconstant-ns",
                              "-fno-constant-ns",
                              "-fobjc-constant-literals",
                              "-fno-objc-constant-literals",
                              "-ftyped-",
                              "-fno-typed-",
                              "-fstack-",
                              "-fvar-tracking",
                              "-fno-var-tracking",
                              "-fipa-",
                              "-fno-ipa-",
                              "-ftree-",
                              "-fno-tree-",
                              "-flto",
                              "-g"});
}

/// Inputs and outputs, what would make the driver print or write, and modules, which are read as headers.
bool is_about_the_run(const llvm::opt::Option& option) {
  using namespace driver_flags;
  const auto matches = [&option](ID id) { return option.matches(id); };
  return std::ranges::any_of(std::array{OPT_INPUT, OPT_o, OPT_x, OPT_Action_Group, OPT_M_Group, OPT_g_Group,
                                        OPT_v, OPT__HASH_HASH_HASH, OPT__version, OPT_gen_cdb_fragment_path,
                                        OPT_save_temps_EQ, OPT_driver_mode, OPT_ivfsoverlay, OPT__DASH_DASH},
                             matches) ||
         option.getName().contains("module") ||
         has_any_start(option.getName(), {"print-", "ccc-", "help", "dump", "fbuild-session", "fprofile-",
                                          "fsanitize-ignorelist", "fembed-bitcode"});
}

Language language_of_flags(const llvm::opt::ArgList& flags, Language by_name) {
  namespace types = clang::driver::types;
  const types::ID given =
      types::lookupTypeForTypeSpecifier(flags.getLastArgValue(driver_flags::OPT_x).str().c_str());
  const bool is_given = types::isDerivedFromC(given);
  const bool cxx = is_given
                       ? types::isCXX(given)
                       : is_cxx(by_name) || flags.getLastArgValue(driver_flags::OPT_driver_mode) == "g++";
  if (is_given ? types::isObjC(given) : is_objc(by_name)) return cxx ? Language::objcxx : Language::objc;
  return cxx ? Language::cxx : Language::c;
}

std::string absolute_in(const std::string& folder, llvm::StringRef path) {
  return real_path((std::filesystem::path(folder) / path.str()).lexically_normal());
}

/// A Linux build's C and C++ libraries must not stand in for Apple's.
bool holds_host_library(llvm::StringRef folder) {
  return folder.consume_front("/usr/include") &&
         (folder.empty() || folder.starts_with("/c++") || folder.contains("-linux-"));
}

/// Prefix.pch.gch and cmake_pch.hxx.pch were made from the header whose name they extend.
std::string header_behind(llvm::StringRef precompiled) {
  const llvm::StringRef header = precompiled.drop_back(llvm::sys::path::extension(precompiled).size());
  return header.str() + (is_header(header) ? "" : ".h");
}

std::vector<std::string> dialect_flags_of(const clang::CompilerInvocation& compilation) {
  // A new invocation leaves some options uninitialised. Reading an empty command line sets them all.
  clang::CompilerInvocation dialect;
  clang::DiagnosticsEngine silent(llvm::makeIntrusiveRefCnt<clang::DiagnosticIDs>(),
                                  llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>(),
                                  new clang::IgnoringDiagConsumer);
  clang::CompilerInvocation::CreateFromArgs(dialect, {}, silent);
  dialect.getFrontendOpts().Inputs.clear();
  dialect.getFrontendOpts().DashX = {};
  clang::LangOptions& language = dialect.getLangOpts() = compilation.getLangOpts();
  for (auto* files :
       {&language.NoSanitizeFiles, &language.ProfileListFiles, &language.XRayAlwaysInstrumentFiles,
        &language.XRayNeverInstrumentFiles, &language.XRayAttrListFiles})
    files->clear();
  // A weak property takes a pointer's room with or without ARC.
  language.ObjCWeak = language.ObjCWeakRuntime;
  dialect.getTargetOpts() = compilation.getTargetOpts();
  dialect.getCodeGenOpts().OptimizationLevel = compilation.getCodeGenOpts().OptimizationLevel;
  dialect.getCodeGenOpts().OptimizeSize = compilation.getCodeGenOpts().OptimizeSize;
  return dialect.getCC1CommandLine();
}

std::shared_ptr<const FrontEndRequest> ask_driver(std::span<const std::string> words, Language language,
                                                  DriverAnswers& answers) {
  constexpr std::size_t most_kept = 64;
  if (answers.size() > most_kept) answers.clear();
  std::vector<std::string> key(words.begin(), words.end());
  key.emplace_back(name_of(language));
  std::shared_ptr<const FrontEndRequest>& known = answers[key];
  if (known) return known;
  FrontEndRequest request{.plan = plan_compilation(words, key.back())};
  if (!request.plan.compilations.empty())
    request.dialect_flags = dialect_flags_of(request.plan.compilations.front());
  return known = std::make_shared<const FrontEndRequest>(std::move(request));
}

class FlagReader {
 public:
  FlagReader(BuildSettings& settings, const std::string& folder, DriverAnswers& answers)
      : settings_(settings), folder_(folder), answers_(answers) {}

  void read(const llvm::opt::ArgList& flags, Language by_name, Target target) {
    using namespace driver_flags;
    const Language language = language_of_flags(flags, by_name);
    settings_.language = language;
    if (flags.hasArg(OPT_fobjc_arc, OPT_fno_objc_arc))
      settings_.arc = flags.hasFlag(OPT_fobjc_arc, OPT_fno_objc_arc, true);
    if (flags.hasArg(OPT_fmodules, OPT_fno_modules))
      settings_.modules = flags.hasFlag(OPT_fmodules, OPT_fno_modules, true);

    std::vector<std::string> words{"-target", triple_of(target, settings_.deployment_target)};
    if (settings_.arc.value_or(true) && is_objc(language)) words.emplace_back("-fobjc-arc");
    std::vector<std::string> tuning;
    for (const llvm::opt::Arg* flag : flags) {
      if (is_for_the_driver(*flag))
        spell_flag(*flag, flags, flag->getOption().hasFlag(TargetSpecific) ? tuning : words);
    }
    const std::string& standard = is_cxx(language) ? settings_.cxx_standard : settings_.c_standard;
    if (!standard.empty()) words.push_back("-std=" + standard);

    const std::size_t untuned = words.size();
    words.insert(words.end(), tuning.begin(), tuning.end());
    std::shared_ptr<const FrontEndRequest> request = ask_driver(words, language, answers_);
    // Flags such as -mavx2 are for the command's own processor, which need not be the report's.
    if (!request->plan.errors.empty() && !tuning.empty())
      request = ask_driver(std::span(words).first(untuned), language, answers_);
    for (const std::string& error : request->plan.errors)
      add_flag_gap("Clang 19 refuses a flag of its build: " + error);
    if (request->plan.compilations.empty()) return;
    take(request->plan.compilations.front());
    settings_.dialect_flags = request->dialect_flags;
  }

 private:
  void add_flag_gap(std::string reason) {
    settings_.gaps.push_back(
        {std::move(reason), "if that flag changes no layout, leave it out of the build's flags"});
  }

  /// Takes note of those that are not.
  bool is_for_the_driver(const llvm::opt::Arg& flag) {
    const llvm::opt::Option& option = flag.getOption();
    const llvm::StringRef value = flag.getNumValues() > 0 ? flag.getValue() : "";
    if (option.matches(driver_flags::OPT_INPUT) && value.starts_with("@")) {
      settings_.gaps.push_back(
          {fmt::format("its build takes flags from {}, which could not be read", value.drop_front().str()),
           "build the project again, so that its response files exist"});
    } else if (option.matches(driver_flags::OPT_UNKNOWN)) {
      if (!is_harmless_extension(value))
        add_flag_gap(fmt::format("its build has the flag {}, which Clang 19 does not know", value.str()));
      return false;
    } else if (option.matches(driver_flags::OPT_std_EQ)) {
      // A project often gives one list of flags to both C and C++.
      (value.contains("++") ? settings_.cxx_standard : settings_.c_standard) = value;
      return false;
    }
    return !is_about_the_run(option) && !chooses_target(flag);
  }

  void take(const clang::CompilerInvocation& compilation) {
    const clang::PreprocessorOptions& preprocessor = compilation.getPreprocessorOpts();
    for (const auto& [text, undefines] : preprocessor.Macros) settings_.macros.push_back({text, undefines});
    for (const std::string& header : preprocessor.MacroIncludes) add_forced_include(header);
    if (!preprocessor.ImplicitPCHInclude.empty())
      add_forced_include(header_behind(preprocessor.ImplicitPCHInclude));
    for (const std::string& header : preprocessor.Includes) add_forced_include(header);

    std::vector entries = compilation.getHeaderSearchOpts().UserEntries;
    std::ranges::stable_sort(entries, {}, &clang::HeaderSearchOptions::Entry::Group);
    for (const clang::HeaderSearchOptions::Entry& entry : entries) add_folder(entry);
  }

  void add_forced_include(llvm::StringRef header) {
    std::string path = absolute_in(folder_, header);
    if (!llvm::is_contained(settings_.forced_includes, path))
      settings_.forced_includes.push_back(std::move(path));
  }

  void add_folder(const clang::HeaderSearchOptions::Entry& entry) {
    std::string path = absolute_in(folder_, entry.Path);
    if (holds_host_library(path)) return;
    if (entry.IsFramework) return settings_.framework_folders.push_back(std::move(path));
    (entry.Group == clang::frontend::Quoted ? settings_.quote_folders : settings_.include_folders)
        .push_back(std::move(path));
  }

  BuildSettings& settings_;
  const std::string& folder_;
  DriverAnswers& answers_;
};

}  // namespace

void add_flags(BuildSettings& settings, std::span<const std::string> words, const std::string& folder,
               Language language, Target target, DriverAnswers& answers) {
  FlagReader(settings, folder, answers).read(parse_driver_flags(words), language, target);
}

void expand_response_files(std::vector<std::string>& words, const std::string& folder) {
  llvm::BumpPtrAllocator strings;
  llvm::SmallVector<const char*> expanded;
  for (const std::string& word : words) expanded.push_back(word.c_str());
  llvm::cl::ExpansionContext context(strings, llvm::cl::TokenizeGNUCommandLine);
  llvm::consumeError(context.setCurrentDir(folder).expandResponseFiles(expanded));
  words = std::vector<std::string>(expanded.begin(), expanded.end());
}

}  // namespace ivarfit
