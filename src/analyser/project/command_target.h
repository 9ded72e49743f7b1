#pragma once

#include <llvm/Option/Arg.h>
#include <llvm/Support/VersionTuple.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/target.h"

namespace ivarfit {

/// What a compiler's command builds for. It may leave any part to the machine that it ran on.
struct CommandTarget {
  /// Several for a universal build.
  std::vector<Arch> archs;
  std::optional<Platform> platform;
  llvm::VersionTuple deployment_target;
  /// As written.
  std::string sdk;
  /// Its triple, if that is not one that ivarfit sizes for.
  std::string foreign;
};

bool chooses_target(const llvm::opt::Arg& flag);

/// The words of a command that choose its target. Most of a build's commands have the same ones.
std::vector<std::string> target_flags_among(std::span<const std::string> words);

CommandTarget target_of_command(std::span<const std::string> target_flags);

/// The platform whose SDK has the same headers and versions: a simulator's device, or else `platform` itself.
Platform without_simulator(Platform platform);

/// Clang's name for `target`, with this deployment target if it is not empty.
std::string triple_of(Target target, llvm::VersionTuple deployment_target);

/// 17.2 for a folder named iPhoneOS17.2.sdk; empty if its name has no version.
llvm::VersionTuple version_in_sdk_name(const std::string& sdk);

}  // namespace ivarfit
