#include "counts/census.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <cmath>

#include "layout/cost.h"

namespace ivarfit::counts {
namespace {

class NameIndex {
 public:
  explicit NameIndex(const Report& report) {
    for (const Type& type : report.types) {
      full_[type.name].push_back(&type);
      if (!type.as_class.runtime_name.empty()) full_[type.as_class.runtime_name].push_back(&type);
      if (type.kind == Kind::swift_class)
        without_module_[llvm::StringRef(type.name).split('.').second].push_back(&type);
    }
  }

  [[nodiscard]] const Type* find(const CountRow& row) const {
    llvm::StringRef name = row.name;
    // An observed object has a subclass made at run time, of the same size.
    name.consume_front("NSKVONotifying_");
    const auto in_binary = [&row](const Type* type) {
      return llvm::sys::path::filename(type->image) == row.binary ||
             llvm::StringRef(type->name).starts_with(row.binary + ".");
    };
    if (const auto entry = full_.find(name); entry != full_.end()) {
      const auto rank = [&](const Type* type) {
        return std::tuple(type->listed, type->is_class(), in_binary(type));
      };
      return *std::ranges::max_element(entry->second, {}, rank);
    }
    // heap leaves out a Swift class's module, and the system has many a Storage of its own.
    const auto entry = without_module_.find(name);
    if (entry == without_module_.end()) return nullptr;
    if (row.binary.empty()) return entry->second.size() == 1 ? entry->second.front() : nullptr;
    const auto* const found = std::ranges::find_if(entry->second, in_binary);
    return found == entry->second.end() ? nullptr : *found;
  }

 private:
  llvm::StringMap<llvm::SmallVector<const Type*, 1>> full_;
  llvm::StringMap<llvm::SmallVector<const Type*, 1>> without_module_;
};

}  // namespace

bool Live::agrees_with(std::uint64_t malloc_size) const {
  return measured && std::abs(*measured - static_cast<double>(malloc_size)) < std::max(rounding, 0.05);
}

Census::Census(std::span<const CountRow> rows, const Report& report) : report_(&report) {
  const NameIndex names(report);
  for (const CountRow& row : rows) {
    if (row.count == 0) continue;
    const Type* type = names.find(row);
    if (type == nullptr) {
      strangers_.push_back(row);
      continue;
    }
    // A class has a row for each zone, and with -showSizes for each size.
    Live& live = live_[type];
    const bool all_measured = row.average && (live.count == 0 || live.measured);
    const double sum = live.measured.value_or(0) * static_cast<double>(live.count) +
                       row.average.value_or(0) * static_cast<double>(row.count);
    live.count += row.count;
    live.measured = all_measured ? std::optional(sum / static_cast<double>(live.count)) : std::nullopt;
    live.rounding = std::max(live.rounding, row.rounding);
  }
  std::ranges::stable_sort(strangers_, std::greater(), &CountRow::count);
}

Live Census::of(const Type& type) const {
  const auto entry = live_.find(&type);
  return entry == live_.end() ? Live{} : entry->second;
}

std::optional<std::int64_t> Census::total_bytes(const Type& type) const {
  const Live live = of(type);
  if (live.count == 0) return 0;
  if (const std::optional<Cost> cost = cost_of(type, *report_))
    return add_weighted(0, static_cast<std::int64_t>(cost->malloc_size), live.count);
  if (!live.measured) return std::nullopt;
  return std::llround(std::min(*live.measured * static_cast<double>(live.count), 0x1p53));
}

bool Census::is_mismatch(const Type& type) const {
  const Live live = of(type);
  const std::optional<Cost> cost = live.measured ? cost_of(type, *report_) : std::nullopt;
  return cost && !live.agrees_with(cost->malloc_size);
}

std::int64_t add_weighted(std::int64_t total, std::int64_t bytes, std::uint64_t count) {
  const double sum = static_cast<double>(total) + static_cast<double>(bytes) * static_cast<double>(count);
  return static_cast<std::int64_t>(std::clamp(sum, -0x1p53, 0x1p53));
}

}  // namespace ivarfit::counts
