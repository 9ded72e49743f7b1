#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "model/os_version.h"

// What each release of Apple's systems brings, as far as Apple's published sources show.
namespace ivarfit {

/// The newest release that the tables describe. Every platform has had this number since 2025.
inline constexpr std::uint32_t newest_os_version = 26;

/// The allocator of an ordinary app. Without a minor version, it is that of the release's last update.
sizing::Allocator allocator_of(Target target, OsVersion version);

/// Apple's sources disagree with each other on whether the newest simulators have xzone.
bool is_allocator_in_doubt(Target target, OsVersion version);

/// Throws if the platform never had a release of that number.
void require_release(Platform platform, OsVersion version);

/// The release of iOS that came out with this one; for macOS, its own number.
std::uint32_t sibling_release(Platform platform, std::uint32_t major);

/// "iOS 26". A simulator and Mac Catalyst go by the system that they stand in for.
std::string release_name(Platform platform, std::uint32_t major);

}  // namespace ivarfit
