#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "advice/diff.h"

// A change in words, shared by every format.
namespace ivarfit::report {

/// The heading over changes of one kind: "Grew".
std::string_view title_of(advice::ChangeKind kind);

/// "48", "UIView + 24" or "unknown".
std::string gated_size_text(const Type& type, const Report& report);

/// "352 → 400", or "size 36 → 40 in 48" for a change within a bucket.
std::string sizes_of(const advice::Change& change, const advice::Diff& diff);

/// "+ BOOL _enabled (1 byte)".
std::string describe(const advice::FieldChange& change);

/// Why it changed, apart from its own fields.
std::vector<std::string> other_causes_of(const advice::Change& change, const advice::Diff& diff);

/// Every cause in one sentence, naming no more than `most_fields` fields.
std::string causes_of(const advice::Change& change, const advice::Diff& diff, std::size_t most_fields);

/// "over its budget of 48". Empty where the kind of change says it all.
std::string verdict_of(const advice::Change& change);

/// "Failed: 3 types grew." or "Passed: ...".
std::string conclusion_of(const advice::Diff& diff);

/// How many changes there are of each kind.
std::vector<std::string> describe(const advice::Diff& diff);

/// The growth in bytes over all live instances.
std::int64_t live_growth_of(const advice::Diff& diff);

}  // namespace ivarfit::report
