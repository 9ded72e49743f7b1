#pragma once

#include <optional>
#include <string_view>

#include "model/target.h"

// What an #if may ask about the target.
namespace ivarfit::swift::syntax {

/// The answer to `os(iOS)`, `arch(arm64)` and their like; nothing for a question of another kind.
std::optional<bool> target_answers(const Target& target, std::string_view question,
                                   std::string_view argument);

/// Whether a platform's SDK has a module; nothing for a module that is not known to be a system's.
std::optional<bool> system_has_module(Platform platform, std::string_view module);

/// Whether it is known to be a module of some system.
bool is_system_module(std::string_view module);

}  // namespace ivarfit::swift::syntax
