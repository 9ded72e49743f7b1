#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "support/atom.h"

// What a report says besides figures. Each statement has a sentence for people, and a code, a location and
// a cause for programs, so that nothing needs to search the sentence.
namespace ivarfit {

struct Location {
  Atom file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  bool operator==(const Location&) const = default;
};

/// The kind of a statement, as JSON spells it. model/codes.h lists ours. It is text and no enumeration, so
/// that a saved report keeps a code that this release does not know. Empty in reports from before codes.
struct Code {
  std::string_view name;

  bool operator==(const Code&) const = default;
};

/// From best to worst, so that the greater of two is the one to report.
enum class Certainty : std::uint8_t { exact, assumed, unknown };

/// Why a type is not exact.
struct Doubt {
  Certainty level = Certainty::assumed;
  Code code;
  std::string reason;
  /// What to supply. Doubts with the same remedy are counted together in the summary.
  std::string remedy;
  Location location;
  /// What lies behind `reason`, without its place: the compiler's message, or an ancestor's own doubt.
  std::string cause;

  /// Two doubts that tell the user the same are one.
  bool operator==(const Doubt& other) const {
    return level == other.level && reason == other.reason && remedy == other.remedy;
  }
};

/// A note, which is worth knowing but is no doubt; or a problem, which is something that could not be read.
struct Remark {
  Code code;
  std::string text;
  Location location;
  /// What lies behind `text`, without its place.
  std::string cause;

  bool operator==(const Remark& other) const { return text == other.text; }
};

/// The problem "PATH: CAUSE".
Remark unreadable(std::string_view path, std::string cause);

}  // namespace ivarfit
