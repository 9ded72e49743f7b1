#pragma once

#include <span>
#include <string>

#include "project/build_settings.h"

namespace ivarfit {

/// Adds what a compiler's flags say, as Clang's driver reads them in `folder`. Call it once, with all of a
/// file's flags, after its standards, ARC and deployment target are set. The file is in `language` unless the
/// flags say otherwise. Flags that choose a target are passed over: see command_target.h. One that cannot be
/// followed becomes a gap.
void add_flags(BuildSettings& settings, std::span<const std::string> words, const std::string& folder,
               Language language, Target target);

/// Replaces each @FILE by the words in that file. One that cannot be read stays, and becomes a gap later.
void expand_response_files(std::vector<std::string>& words, const std::string& folder);

}  // namespace ivarfit
