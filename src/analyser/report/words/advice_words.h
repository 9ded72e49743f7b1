#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "advice/advise.h"

// A suggestion in words, shared by every format.
namespace ivarfit::report {

/// The most that it asks, such as "reorder" or "pack-booleans". findings.cpp lists them all.
std::string_view rule_of(const advice::Suggestion& suggestion);

/// "Pack 9 booleans into bits and reorder".
std::string title_of(const advice::Suggestion& suggestion);

/// "malloc_size 48 → 32, saving 16 bytes under nano and 16 under xzone".
std::string outcome_of(const advice::Suggestion& suggestion, const Report& report);

/// What to do, one sentence an edit.
std::vector<std::string> steps_of(const advice::Suggestion& suggestion);

/// What the author gives up.
std::vector<std::string> costs_of(const advice::Suggestion& suggestion, const Report& report);

/// The subclasses that gain, the live bytes saved, and whatever limits the promise.
std::vector<std::string> remarks_on(const advice::Suggestion& suggestion, const Report& report,
                                    const counts::Census* census);

/// How many types can gain and how much, and what was passed over.
std::vector<std::string> describe(const advice::Advice& advice, const Report& report,
                                  const advice::AdviceOptions& options);

}  // namespace ivarfit::report
