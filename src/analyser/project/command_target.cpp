#include "project/command_target.h"

#include <clang/Basic/TargetOptions.h>
#include <clang/Driver/Options.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/TargetParser/Triple.h>

#include "project/clang_driver.h"

namespace ivarfit {
namespace {

std::optional<Arch> arch_of_triple(const llvm::Triple& triple) {
  switch (triple.getArch()) {
    case llvm::Triple::aarch64: return triple.isArm64e() ? Arch::arm64e : Arch::arm64;
    case llvm::Triple::aarch64_32: return Arch::arm64_32;
    case llvm::Triple::x86_64: return Arch::x86_64;
    case llvm::Triple::x86: return Arch::i386;
    case llvm::Triple::arm:
    case llvm::Triple::thumb: return triple.isWatchABI() ? Arch::armv7k : Arch::armv7;
    default: return std::nullopt;
  }
}

std::optional<Platform> platform_of_triple(const llvm::Triple& triple) {
  using enum Platform;
  const bool simulated = triple.isSimulatorEnvironment();
  // The fragile ABI.
  if (triple.isMacOSX() && triple.getArch() == llvm::Triple::x86) return std::nullopt;
  if (triple.isMacOSX()) return macos;
  if (triple.isMacCatalystEnvironment()) return maccatalyst;
  if (triple.isTvOS()) return simulated ? tvos_simulator : tvos;
  if (triple.isWatchOS()) return simulated ? watchos_simulator : watchos;
  if (triple.isXROS()) return simulated ? visionos_simulator : visionos;
  if (triple.isiOS()) return simulated ? ios_simulator : ios;
  return std::nullopt;
}

bool gives_os_version(const llvm::opt::Arg& flag) {
  using namespace clang::driver::options;
  const llvm::opt::Option& option = flag.getOption();
  if (!option.matches(OPT_target))
    return option.matches(OPT_mtargetos_EQ) || option.getName().ends_with("-version-min=");
  const llvm::Triple triple(llvm::Triple::normalize(flag.getValue()));
  return triple.getOS() != llvm::Triple::Darwin && triple.getOSMajorVersion() != 0;
}

llvm::StringRef name_of_sdk(llvm::StringRef sdk) { return llvm::sys::path::filename(sdk.rtrim('/')); }

}  // namespace

bool chooses_target(const llvm::opt::Arg& flag) {
  using namespace clang::driver::options;
  return gives_os_version(flag) ||
         llvm::is_contained({OPT_target, OPT_arch, OPT_isysroot, OPT__sysroot_EQ, OPT_m32, OPT_m64},
                            flag.getOption().getID());
}

std::vector<std::string> target_flags_among(std::span<const std::string> words) {
  const llvm::opt::InputArgList flags = parse_driver_flags(words);
  std::vector<std::string> chosen;
  for (const llvm::opt::Arg* flag : flags) {
    if (chooses_target(*flag)) spell_flag(*flag, flags, chosen);
  }
  return chosen;
}

CommandTarget target_of_command(std::span<const std::string> target_flags) {
  using namespace clang::driver::options;
  const llvm::opt::InputArgList flags = parse_driver_flags(target_flags);
  CommandTarget target{.sdk =
                           flags.getLastArgValue(OPT_isysroot, flags.getLastArgValue(OPT__sysroot_EQ)).str()};
  const bool has_arch = flags.hasArg(OPT_target, OPT_arch);
  const bool has_version =
      llvm::any_of(flags, [](const llvm::opt::Arg* flag) { return gives_os_version(*flag); });
  if (!has_arch && !has_version && !name_of_sdk(target.sdk).ends_with(".sdk")) return target;

  std::vector<std::string> words(target_flags.begin(), target_flags.end());
  if (!target.sdk.empty()) words.insert(words.end(), {"-isysroot", target.sdk});
  for (const clang::CompilerInvocation& compilation : plan_compilation(words, "c").compilations) {
    const llvm::Triple triple(compilation.getTargetOpts().Triple);
    const std::optional<Arch> arch = arch_of_triple(triple);
    const std::optional<Platform> platform = platform_of_triple(triple);
    if (!arch || !platform) {
      target.foreign = triple.str();
      continue;
    }
    target.platform = platform;
    if (has_arch) target.archs.push_back(*arch);
    if (has_version) target.deployment_target = triple.getOSVersion();
  }
  if (target.platform) return {target.archs, target.platform, target.deployment_target, target.sdk};
  return {.foreign = target.foreign.empty() ? llvm::join(target_flags, " ") : target.foreign};
}

Platform without_simulator(Platform platform) {
  return parse_platform(llvm::StringRef(name_of(platform)).split('-').first);
}

std::string triple_of(Target target, llvm::VersionTuple deployment_target) {
  if (deployment_target.empty()) return target.triple();
  llvm::Triple triple(target.triple());
  triple.setOSName(triple.getOSName().take_until(llvm::isDigit).str() + deployment_target.getAsString());
  return triple.str();
}

llvm::VersionTuple version_in_sdk_name(const std::string& sdk) {
  llvm::StringRef name = name_of_sdk(sdk);
  llvm::VersionTuple version;
  if (!name.consume_back(".sdk") || version.tryParse(name.drop_until(llvm::isDigit))) return {};
  return version;
}

}  // namespace ivarfit
