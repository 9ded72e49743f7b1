#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "project/build_settings.h"

namespace ivarfit {

/// What Clang's driver made of each list of words. It is slow, and most files of a build share their flags.
struct FrontEndRequest;
using DriverAnswers = std::map<std::vector<std::string>, std::shared_ptr<const FrontEndRequest>>;

/// Adds what a compiler's flags say, as Clang's driver reads them in `folder`. Call it once, with all of a
/// file's flags, after its standards, ARC and deployment target are set. The file is in `language` unless the
/// flags say otherwise. Flags that choose a target are passed over: see command_target.h. One that cannot be
/// followed becomes a gap.
void add_flags(BuildSettings& settings, std::span<const std::string> words, const std::string& folder,
               Language language, Target target, DriverAnswers& answers);

/// Replaces each @FILE by the words in that file. One that cannot be read stays, and becomes a gap later.
void expand_response_files(std::vector<std::string>& words, const std::string& folder);

}  // namespace ivarfit
