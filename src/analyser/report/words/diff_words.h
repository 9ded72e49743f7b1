#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "diff/diff.h"

// A change in words, shared by every format.
namespace ivarfit::report {

/// The heading over changes of one kind: "Grew".
std::string_view title_of(diff::ChangeKind kind);

/// "352 → 400", or "size 36 → 40 in 48" for a change within a bucket.
std::string sizes_of(const diff::Change& change, const diff::Diff& diff);

/// "+ BOOL _enabled (1 byte)".
std::string describe(const diff::FieldChange& change);

/// Why it changed, apart from its own fields.
std::vector<std::string> other_causes_of(const diff::Change& change, const diff::Diff& diff);

/// Every cause in one sentence, naming no more than `most_fields` fields.
std::string causes_of(const diff::Change& change, const diff::Diff& diff, std::size_t most_fields);

/// "over its budget of 48". Empty where the kind of change says it all.
std::string verdict_of(const diff::Change& change);

struct Conclusion {
  enum class Result : std::uint8_t { passed, failed, incomplete };

  Result result;
  std::string reason;

  [[nodiscard]] bool passed() const { return result == Result::passed; }
  [[nodiscard]] std::string_view title() const {
    return passed() ? "Passed" : result == Result::failed ? "Failed" : "Incomplete";
  }
  [[nodiscard]] std::string sentence() const { return fmt::format("{}: {}.", title(), reason); }
};

Conclusion conclusion_of(const diff::Diff& diff);

/// How many changes there are of each kind.
std::vector<std::string> describe(const diff::Diff& diff);

}  // namespace ivarfit::report
