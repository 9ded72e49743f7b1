#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "driver/host.h"
#include "fix/uses/uses.h"
#include "project/build_settings.h"
#include "project/input_options.h"
#include "source/reader.h"
#include "support/error.h"

// What the driver and its workers say to each other.
namespace ivarfit::driver {

/// The argument with which the program is started as a worker.
inline constexpr std::string_view worker_argument = "--internal-worker";

inline constexpr std::uint64_t worker_memory = std::uint64_t{2} << 30;

/// Comes before any ReadFile or ReadHeader, and has no answer.
struct ReaderSetup {
  Target target;
  SourceOptions options;
  std::vector<std::string> named;
  std::set<std::string> files;
  std::optional<std::string> snippet;
  unsigned timeout_seconds = 0;
  CachePlace cache;
};

/// Comes before any ReadHeader, and has no answer.
struct ImplementedClasses {
  source::NameSet names;
};

struct ReadFile {
  std::string path;
  /// What its project file says.
  BuildSettings build;
};

struct ReadHeader {
  std::string path;
  bool was_included = false;
  BuildSettings build;
};

/// Comes before any FindUses, and has no answer.
struct UsesWanted {
  std::vector<fix::Subject> subjects;
};

struct FindUses {
  std::string path;
  BuildSettings build;
};

struct MeasureSubject {
  std::string subject;
  Target target;
  SourceOptions options;
};

/// All of read_inputs(), in another working folder. It is answered with Events.
struct ReadInFolder {
  std::string folder;
  std::vector<std::string> paths;
  InputOptions options;
  CachePlace cache;
};

/// Removes a temporary folder if the driver goes without doing so itself. It has no answer.
struct SweepAfterwards {
  std::string folder;
};

using Request = std::variant<ReaderSetup, ImplementedClasses, ReadFile, ReadHeader, UsesWanted, FindUses,
                             MeasureSubject, ReadInFolder, SweepAfterwards>;

struct Answer {
  enum class Status : std::uint8_t {
    done,
    /// The job threw, and the others can go on.
    refused,
    /// The worker crashed or ran out of time.
    lost,
    /// The setup threw, so no job can be done.
    unusable,
  };

  Status status = Status::done;
  /// The result on the wire, or else a message for the user.
  std::string content;

  /// Throws the message if there is no result.
  [[nodiscard]] const std::string& result() const {
    if (status != Status::done) throw Error("{}", content);
    return content;
  }
};

struct Advance {
  std::size_t done = 0;
  std::size_t total = 0;
};

struct Warning {
  std::string text;
};

using Event = std::variant<Advance, Warning, Answer>;

}  // namespace ivarfit::driver
