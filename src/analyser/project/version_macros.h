#pragma once

#include <llvm/Support/VersionTuple.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "model/target.h"
#include "project/build_settings.h"

// The macros by which source learns its deployment target, its SDK and its language standard.
namespace ivarfit {

/// Such as __IPHONE_OS_VERSION_MIN_REQUIRED.
std::string deployment_macro(Platform platform);
/// Such as __IPHONE_OS_VERSION_MAX_ALLOWED.
std::string sdk_macro(Platform platform);

/// 170200 for 17.2.
std::uint32_t version_number(llvm::VersionTuple version);

/// If `macro` gives one of these, sets what it stands for in `settings`, so that every macro which follows
/// from that agrees with it. Returns whether it did.
bool take_version_macro(const MacroSetting& macro, Platform platform, BuildSettings& settings);

}  // namespace ivarfit
