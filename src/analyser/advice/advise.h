#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "advice/suggestion.h"
#include "counts/census.h"

namespace ivarfit::advice {

struct AdviceOptions {
  /// Also what makes a type smaller without dropping a bucket, and classes whose total is not known.
  bool all = false;
  /// Only what --fix can do.
  bool reorders_only = false;
  const counts::Census* census = nullptr;
  /// For --fix, with an entry for each type: keep these fields together, and keep objects in their order.
  const std::map<const Type*, FieldGroups>* groups = nullptr;
};

/// The alternatives for one type: each saves more than the one before it, and asks more of the author.
using Alternatives = std::vector<Suggestion>;

struct Advice {
  /// The greatest saving first.
  std::vector<Alternatives> types;
  std::size_t examined = 0;
  /// Types that were passed over: those of unknown layout, classes with no total and no estimate (unless
  /// AdviceOptions::all), and those past a limit.
  std::size_t unknown = 0;
  std::size_t without_total = 0;
  std::size_t too_large = 0;
};

inline constexpr std::size_t most_fields_advised = 2000;

/// Each suggestion is checked alone, against the code as it is today. None makes any subclass larger.
Advice advise(std::span<const Type* const> types, const Report& report, const AdviceOptions& options = {});

/// The bytes that a suggestion saves over all live instances.
std::int64_t live_saving_of(const Suggestion& suggestion, const Report& report, const counts::Census& census);

/// The bytes saved by the best suggestion for each type: over one instance of each, or over live ones.
/// The allocator is the report's unless one is given.
std::int64_t total_saving(const Advice& advice, const Report& report, const counts::Census* census,
                          std::optional<sizing::Allocator> allocator = {});

}  // namespace ivarfit::advice
