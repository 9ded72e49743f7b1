#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "model/target.h"
#include "project/options.h"

// Which headers an SDK would have, so that __has_include is right and their absence is no doubt.
namespace ivarfit::source {

enum class SdkHeader : std::uint8_t {
  /// Not one of Apple's.
  foreign,
  present,
  /// As present, but it may come with the compiler and not with the SDK.
  toolchain,
  /// It is in one of Apple's frameworks or folders, but may not be on this platform or in every release.
  likely,
  /// It belongs to another of Apple's platforms, or to another system.
  absent,
};

SdkHeader classify_header(std::string_view name, Platform platform, Language language);

/// The text of one of Clang's own headers, such as stddef.h.
std::optional<std::string_view> builtin_header(std::string_view name);

/// Whether a type's name has the prefix of one of Apple's frameworks.
bool has_apple_prefix(std::string_view name);

/// Whether a macro's name begins as those of Apple's frameworks, POSIX or the SDK's C libraries do.
bool may_be_sdk_macro(std::string_view name);

/// "RCT" for "RCTBridge"; empty if the name has no prefix.
std::string_view prefix_of(std::string_view name);

}  // namespace ivarfit::source
