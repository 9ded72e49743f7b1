#include "model/target.h"

#include <fmt/ranges.h>
#include <llvm/ADT/StringRef.h>

#include <span>

#include "support/error.h"

namespace ivarfit {
namespace {

struct PlatformFacts {
  std::string_view title;
  /// A deployment target that every architecture of the platform accepts; it does not affect layout.
  std::string_view triple_suffix;
  Platform on_intel;
};

constexpr std::array<PlatformFacts, platform_names.size()> platform_facts{{
    {"iOS", "ios15.0", Platform::ios_simulator},
    {"iOS Simulator", "ios15.0-simulator", Platform::ios_simulator},
    {"macOS", "macos12.0", Platform::macos},
    {"Mac Catalyst", "ios15.0-macabi", Platform::maccatalyst},
    {"tvOS", "tvos15.0", Platform::tvos_simulator},
    {"tvOS Simulator", "tvos15.0-simulator", Platform::tvos_simulator},
    {"watchOS", "watchos8.0", Platform::watchos_simulator},
    {"watchOS Simulator", "watchos8.0-simulator", Platform::watchos_simulator},
    {"visionOS", "xros1.0", Platform::visionos_simulator},
    {"visionOS Simulator", "xros1.0-simulator", Platform::visionos_simulator},
}};

const PlatformFacts& facts_of(Platform platform) {
  return platform_facts.at(static_cast<std::size_t>(platform));
}

template <typename Enum>
Enum parse_name(std::string_view name, std::span<const std::string_view> names, std::string_view what) {
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (llvm::StringRef(name).equals_insensitive(names[index])) return static_cast<Enum>(index);
  }
  throw Error("unknown {} '{}'; choose from {}", what, name, fmt::join(names, ", "));
}

}  // namespace

Arch parse_arch(std::string_view name) { return parse_name<Arch>(name, arch_names, "architecture"); }

Platform parse_platform(std::string_view name) {
  return parse_name<Platform>(name, platform_names, "platform");
}

sizing::Allocator parse_allocator(std::string_view name) {
  using enum sizing::Allocator;
  return parse_name<sizing::Allocator>(
      name, std::array{name_of(nano), name_of(xzone), name_of(nano_on_xzone)}, "allocator");
}

bool Target::runs_on_mac() const {
  return is_simulator() || platform == Platform::macos || platform == Platform::maccatalyst;
}

std::uint32_t Target::cache_line_size() const { return !is_intel() && runs_on_mac() ? 128 : 64; }

sizing::SizeRule Target::size_rule(sizing::Allocator allocator) const {
  if (word_size() == 4) return {allocator, sizing::device_32bit_limits};
  if (is_intel()) return {allocator, sizing::mac_intel_limits};
  return {allocator, runs_on_mac() ? sizing::mac_arm64_limits : sizing::ios_limits};
}

std::string Target::triple() const {
  // iOS 10 was the last to run 32-bit code.
  if (word_size() == 4 && is_ios(platform)) {
    return fmt::format("{}-apple-ios10.0{}", name_of(arch), is_simulator() ? "-simulator" : "");
  }
  return fmt::format("{}-apple-{}", name_of(arch), facts_of(platform).triple_suffix);
}

std::string Target::description() const {
  return fmt::format("{} {}", name_of(arch), facts_of(platform).title);
}

std::optional<std::string> TargetRequest::refusal() const {
  if (arch == Arch::i386 && platform == Platform::macos)
    return "i386 macOS uses the fragile Objective-C ABI, which ivarfit does not model";
  if (arch && platform && is_for_watch(*arch) && platform != Platform::watchos)
    return fmt::format("{} exists only on watchos, not on {}", name_of(*arch), name_of(*platform));
  return std::nullopt;
}

Target TargetRequest::with_defaults() const {
  if (const std::optional<std::string> reason = refusal()) throw Error("{}", *reason);
  const bool for_watch = arch && is_for_watch(*arch);
  Target target{arch.value_or(Arch::arm64), platform.value_or(for_watch ? Platform::watchos : Platform::ios)};
  if (target.is_intel()) target.platform = facts_of(target.platform).on_intel;
  return target;
}

}  // namespace ivarfit
