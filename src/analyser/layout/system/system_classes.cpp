// The table has few rows for the newest releases of iOS. A class with no row in the wanted release is its
// superclass in that release, plus what it added to that superclass in the nearest release that has it.
#include "layout/system/system_classes.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

#include <algorithm>
#include <vector>

#include "layout/system/releases.h"
#include "sizing/alignment.h"

namespace ivarfit {
namespace {

using namespace std::string_view_literals;

constexpr std::pair<std::string_view, std::string_view> system_class_files[] = {
#include "system_classes.inc"
};

struct SystemClassRow {
  bool for_mac = false;
  std::uint32_t release = 0;
  llvm::StringRef superclass;
  SystemClassSize figures;
};

using SystemClassTable = llvm::StringMap<std::vector<SystemClassRow>>;

SystemClassTable parse_system_classes(llvm::StringRef text) {
  SystemClassTable table;
  SystemClassRow row;
  llvm::SmallVector<llvm::StringRef, 6> words;
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    if (line.empty() || line.starts_with("#")) continue;
    words.clear();
    llvm::SplitString(line, words, " []");
    if (line.starts_with("[")) {
      row.for_mac = words[0] == "macos";
      llvm::to_integer(words[1], row.release);
      continue;
    }
    row.superclass = words[1];
    llvm::to_integer(words[2], row.figures.size);
    llvm::to_integer(words[3], row.figures.plus_or_minus);
    table[words[0]].push_back(row);
  }
  return table;
}

/// Releases come once a year, so this tells how many lie between two.
int year_of(bool for_mac, std::uint32_t release) {
  const int number = static_cast<int>(release);
  if (release >= newest_os_version) return number - 1;
  return number + (for_mac ? 9 : 6);
}

/// The row of `release`, or else of the latest release before it, or else of the earliest after it.
const SystemClassRow* nearest_row(std::string_view name, bool for_mac, std::uint32_t release) {
  static const SystemClassTable table = parse_system_classes(system_class_files[0].second);
  const auto rows = table.find(name);
  if (rows == table.end()) return nullptr;
  const SystemClassRow* nearest = nullptr;
  for (const SystemClassRow& row : rows->second) {
    if (row.for_mac == for_mac && (nearest == nullptr || row.release <= release)) nearest = &row;
  }
  return nearest;
}

/// How much a class's own ivars are taken to change in a year.
std::uint64_t yearly_drift(std::uint64_t own_bytes) {
  return sizing::align_up(std::max<std::uint64_t>(own_bytes / 16, 1), 8);
}

std::optional<SystemClassSize> size_in_release(std::string_view name, bool for_mac, std::uint32_t release) {
  if (name == "NSObject") return SystemClassSize{8, 0};
  const SystemClassRow* row = nearest_row(name, for_mac, release);
  if (row == nullptr) return std::nullopt;
  if (row->release == release) return row->figures;

  const SystemClassSize then =
      size_in_release(row->superclass, for_mac, row->release).value_or(SystemClassSize{});
  const SystemClassSize now = size_in_release(row->superclass, for_mac, release).value_or(SystemClassSize{});
  const std::uint64_t own_bytes = row->figures.size - std::min(then.size, row->figures.size);
  const int years = std::abs(year_of(for_mac, release) - year_of(for_mac, row->release));
  return SystemClassSize{
      now.size + own_bytes,
      std::max(row->figures.plus_or_minus + years * yearly_drift(own_bytes), now.plus_or_minus)};
}

std::optional<SystemClassSize> size_on(Platform platform, std::string_view name, std::uint32_t os_version) {
  std::optional<SystemClassSize> found =
      size_in_release(name, platform == Platform::macos, sibling_release(platform, os_version));
  if (!found) return std::nullopt;
  // The other platforms have builds of UIKit of their own, for which no figures are public.
  if (!is_ios_or_macos(platform)) found->plus_or_minus += sizing::align_up(found->size / 8, 8);
  found->release = release_name(platform, os_version);
  return found;
}

}  // namespace

std::optional<SystemClassSize> system_class_size(std::string_view name, Target target,
                                                 std::uint32_t os_version) {
  if (target.word_size() != 8) return std::nullopt;
  if (const auto own = size_on(target.platform, name, os_version)) return own;
  const bool on_mac = target.platform == Platform::macos;
  // Both systems have a WKWebView, which is a UIView on one and an NSView on the other.
  if (!name.starts_with(on_mac ? "UI" : "NS")) return std::nullopt;
  const std::uint32_t release = sibling_release(target.platform, os_version);
  const int ahead = year_of(on_mac, release) - year_of(!on_mac, release);
  return size_on(on_mac ? Platform::ios : Platform::macos, name,
                 static_cast<std::uint32_t>(std::max(1, static_cast<int>(release) + ahead)));
}

}  // namespace ivarfit
