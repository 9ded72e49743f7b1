#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sizing/size_classes.h"

namespace ivarfit {

enum class Arch : std::uint8_t { arm64, arm64e, x86_64, arm64_32, armv7k, armv7, i386 };

enum class Platform : std::uint8_t {
  ios,
  ios_simulator,
  macos,
  maccatalyst,
  tvos,
  tvos_simulator,
  watchos,
  watchos_simulator,
  visionos,
  visionos_simulator,
};

/// As options and JSON spell them, in the enumerators' order.
inline constexpr std::array<std::string_view, 7> arch_names{"arm64",  "arm64e", "x86_64", "arm64_32",
                                                            "armv7k", "armv7",  "i386"};
inline constexpr std::array<std::string_view, 10> platform_names{
    "ios",     "ios-simulator",     "macos",    "maccatalyst",       "tvos", "tvos-simulator",
    "watchos", "watchos-simulator", "visionos", "visionos-simulator"};

constexpr std::string_view name_of(Arch arch) { return arch_names.at(static_cast<std::size_t>(arch)); }
constexpr std::string_view name_of(Platform platform) {
  return platform_names.at(static_cast<std::size_t>(platform));
}

constexpr bool is_arm64(Arch arch) { return arch == Arch::arm64 || arch == Arch::arm64e; }
constexpr bool is_for_watch(Arch arch) { return arch == Arch::arm64_32 || arch == Arch::armv7k; }
constexpr bool is_ios(Platform platform) {
  return platform == Platform::ios || platform == Platform::ios_simulator;
}
constexpr bool is_ios_or_macos(Platform platform) { return is_ios(platform) || platform == Platform::macos; }

/// These throw for an unknown name, and list the known ones.
Arch parse_arch(std::string_view name);
Platform parse_platform(std::string_view name);
sizing::Allocator parse_allocator(std::string_view name);

struct Target {
  Arch arch = Arch::arm64;
  Platform platform = Platform::ios;
  /// The system's major release, where the user chose one.
  std::optional<std::uint32_t> os_version;

  bool operator==(const Target&) const = default;

  [[nodiscard]] std::uint32_t word_size() const { return is_arm64(arch) || arch == Arch::x86_64 ? 8 : 4; }
  [[nodiscard]] bool is_intel() const { return arch == Arch::x86_64 || arch == Arch::i386; }
  [[nodiscard]] bool is_simulator() const { return name_of(platform).ends_with("-simulator"); }
  /// Macs, and the simulators that run on them.
  [[nodiscard]] bool runs_on_mac() const;
  [[nodiscard]] std::uint32_t cache_line_size() const;
  [[nodiscard]] sizing::SizeRule size_rule(sizing::Allocator allocator) const;
  /// Clang's name for it.
  [[nodiscard]] std::string triple() const;
  /// For people: "arm64 iOS".
  [[nodiscard]] std::string description() const;
};

/// What the user asked for. A binary supplies what is left out.
struct TargetRequest {
  std::optional<Arch> arch;
  std::optional<Platform> platform;

  /// Why no target fits, if none does.
  [[nodiscard]] std::optional<std::string> refusal() const;
  /// The target for source: Intel implies a simulator, and a watch's architecture implies watchOS.
  [[nodiscard]] Target with_defaults() const;
};

}  // namespace ivarfit
