#include "counts/census.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "counts/swift_storage.h"
#include "layout/cost.h"
#include "layout/estimate.h"

namespace ivarfit::counts {
namespace {

std::uint64_t add_bytes(std::uint64_t total, std::uint64_t bytes) {
  return static_cast<std::uint64_t>(add_weighted(static_cast<std::int64_t>(total), 1, bytes));
}

/// The bucket for an isa and those of its own fields whose sizes are known.
std::uint64_t least_malloc_size(const Type& type, const Report& report) {
  std::uint64_t bits = 0;
  for (const Field& field : type.fields)
    bits += field.unsized || type.kind == Kind::union_type ? 0 : field.width_in_bits();
  const std::uint64_t own = type.certainty() == Certainty::unknown ? bits / 8 : type.resolved.bytes_over_base;
  return sizing::good_size(own + (type.is_class() ? report.target.word_size() : 0), report.size_rule());
}

}  // namespace

bool Live::agrees_with(std::uint64_t malloc_size) const {
  return measured && std::abs(*measured - static_cast<double>(malloc_size)) < std::max(rounding, 0.05);
}

double HeapShare::percent_of(std::uint64_t bytes) const {
  return heap_bytes == 0 ? 0 : 100 * static_cast<double>(bytes) / static_cast<double>(heap_bytes);
}

Census::Census(const Counts& counts, const Report& report) : report_(&report) {
  const RowMatcher matcher(counts, report);
  HeapShare share;
  for (const CountRow& row : counts.rows) {
    if (row.count == 0) continue;
    share.heap_bytes = add_bytes(share.heap_bytes, row.bytes.value_or(0));
    if (const Type* type = matcher.find(row)) {
      add_instances(*type, row);
    } else if (const std::vector<StorageShare> parts = share_storage(row, matcher); !parts.empty()) {
      for (const auto& [element, bytes, places] : parts) {
        Live& live = live_[element];
        live.storage_bytes = add_bytes(live.storage_bytes, bytes);
        if (element->is_swift_value()) live.count = add_bytes(live.count, places);
      }
    } else {
      strangers_.push_back(row);
      continue;
    }
    share.explained_bytes = add_bytes(share.explained_bytes, row.bytes.value_or(0));
  }
  rank_strangers();
  share.heap_bytes = std::max(share.heap_bytes, counts.heap_bytes.value_or(0));
  // A probe makes one block for each class, which is no heap.
  if (share.heap_bytes != 0 && !counts.rows.front().instance_size) share_ = share;
}

void Census::add_instances(const Type& type, const CountRow& row) {
  // A class has a row for each zone, and with -showSizes for each size.
  Live& live = live_[&type];
  const bool all_measured = row.average && (live.count == 0 || live.measured);
  const double sum = live.measured.value_or(0) * static_cast<double>(live.count) +
                     row.average.value_or(0) * static_cast<double>(row.count);
  live.count += row.count;
  live.measured = all_measured ? std::optional(sum / static_cast<double>(live.count)) : std::nullopt;
  live.rounding = std::max(live.rounding, row.rounding);
  if (row.instance_size) live.instance_size = row.instance_size;
}

void Census::rank_strangers() {
  std::map<std::tuple<std::string, std::string, RowKind>, std::size_t> places;
  std::vector<CountRow> merged;
  for (CountRow& row : strangers_) {
    const auto [place, is_new] = places.try_emplace({row.name, row.binary, row.kind}, merged.size());
    if (is_new) {
      merged.push_back(std::move(row));
      continue;
    }
    CountRow& first = merged[place->second];
    first.count += row.count;
    if (first.bytes) first.bytes = add_bytes(*first.bytes, row.bytes.value_or(0));
  }
  strangers_ = std::move(merged);
  std::ranges::stable_sort(strangers_, std::greater(),
                           [](const CountRow& row) { return std::pair(row.bytes, row.count); });
}

Live Census::of(const Type& type) const {
  const auto entry = live_.find(&type);
  return entry == live_.end() ? Live{} : entry->second;
}

Total Census::total_of(const Type& type) const {
  const Live live = of(type);
  if (type.is_swift_value()) return {static_cast<std::int64_t>(live.storage_bytes), Basis::measured};
  if (live.count == 0) return {};
  const auto each = [&live](std::uint64_t bytes, Basis basis) {
    return Total{add_weighted(0, static_cast<std::int64_t>(bytes), live.count), basis};
  };
  const std::optional<Estimate> estimate = estimate_of(type, *report_);
  if (const std::optional<Cost> cost = cost_of(type, *report_); cost && !estimate)
    return each(cost->malloc_size, Basis::predicted);
  if (live.measured)
    return {std::llround(std::min(*live.measured * static_cast<double>(live.count), 0x1p53)),
            Basis::measured};
  return estimate ? each(estimate->malloc_size, Basis::estimated)
                  : each(least_malloc_size(type, *report_), Basis::lower_bound);
}

bool Census::is_mismatch(const Type& type) const {
  const Live live = of(type);
  const std::optional<Cost> cost = live.measured ? cost_of(type, *report_) : std::nullopt;
  if (!cost) return false;
  if (const std::optional<Estimate> range = estimate_of(type, *report_)) {
    return *live.measured + live.rounding < static_cast<double>(range->least_malloc_size) ||
           *live.measured - live.rounding > static_cast<double>(range->most_malloc_size);
  }
  return !live.agrees_with(cost->malloc_size) || live.instance_size.value_or(cost->size) != cost->size;
}

std::int64_t add_weighted(std::int64_t total, std::int64_t bytes, std::uint64_t count) {
  const double sum = static_cast<double>(total) + static_cast<double>(bytes) * static_cast<double>(count);
  return static_cast<std::int64_t>(std::clamp(sum, -0x1p53, 0x1p53));
}

}  // namespace ivarfit::counts
