#include "layout/system/releases.h"

#include "support/error.h"

namespace ivarfit {
namespace {

enum class System : std::uint8_t { ios, macos, tvos, watchos, visionos };

struct SystemFacts {
  System system;
  std::string_view name;
  /// Its release of 2024. The next was 26.
  std::uint32_t last_before_renumbering;
};

constexpr SystemFacts ios_facts{System::ios, "iOS", 18};

SystemFacts system_of(Platform platform) {
  using enum Platform;
  switch (platform) {
    case macos: return {System::macos, "macOS", 15};
    case tvos:
    case tvos_simulator: return {System::tvos, "tvOS", 18};
    case watchos:
    case watchos_simulator: return {System::watchos, "watchOS", 11};
    case visionos:
    case visionos_simulator: return {System::visionos, "visionOS", 2};
    case ios:
    case ios_simulator:
    case maccatalyst: break;
  }
  return ios_facts;
}

}  // namespace

std::uint32_t sibling_release(Platform platform, std::uint32_t major) {
  if (platform == Platform::macos || major >= newest_os_version) return major;
  return major + ios_facts.last_before_renumbering - system_of(platform).last_before_renumbering;
}

sizing::Allocator allocator_of(Target target, OsVersion version) {
  using enum sizing::Allocator;
  const System system = system_of(target.platform).system;
  if (target.word_size() == 4 || target.is_intel() || target.is_simulator() || system == System::tvos)
    return nano;
  if (version.major >= newest_os_version) return xzone;
  const bool moved_in_2024 = !target.runs_on_mac() && system != System::watchos;
  if (!moved_in_2024 || version.major < system_of(target.platform).last_before_renumbering) return nano;
  if (version.minor.value_or(4) >= 4) return xzone;
  return system == System::ios ? nano_on_xzone : nano;
}

bool is_allocator_in_doubt(Target target, OsVersion version) {
  return target.is_simulator() && is_arm64(target.arch) && version.major >= newest_os_version;
}

void require_release(Platform platform, OsVersion version) {
  const SystemFacts facts = system_of(platform);
  if (version.major > facts.last_before_renumbering && version.major < newest_os_version) {
    throw Error("there is no {} {}: its releases go from {} to {}", facts.name, version.major,
                facts.last_before_renumbering, newest_os_version);
  }
}

std::string release_name(Platform platform, std::uint32_t major) {
  return fmt::format("{} {}", system_of(platform).name, major);
}

}  // namespace ivarfit
