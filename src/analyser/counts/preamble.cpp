// The lines above heap's table:
//
//   Process:         Shop [4210]
//   Code Type:       ARM64
//   Platform:        iOS Simulator
//   OS Version:      macOS 26.6 (25G72)
//   All zones: 96293 nodes (39116603 bytes)
//
// Our own runtime and a probe print `Allocator: xzone` in place of the system.
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/VersionTuple.h>

#include <cmath>
#include <map>

#include "counts/numbers.h"
#include "layout/system/releases.h"

namespace ivarfit::counts {
namespace {

using PreambleLines = std::map<llvm::StringRef, llvm::StringRef>;

std::optional<Platform> platform_of_system(llvm::StringRef system) {
  if (system.starts_with("macOS") || system.starts_with("Mac OS")) return Platform::macos;
  if (system.starts_with("iOS") || system.starts_with("iPhone OS") || system.starts_with("iPadOS"))
    return Platform::ios;
  if (system.starts_with("tvOS") || system.starts_with("Apple TVOS")) return Platform::tvos;
  if (system.starts_with("watchOS") || system.starts_with("Watch OS")) return Platform::watchos;
  if (system.starts_with("visionOS") || system.starts_with("xrOS")) return Platform::visionos;
  return std::nullopt;
}

std::optional<MeasuredOn> system_in(PreambleLines& lines) {
  using enum sizing::Allocator;
  for (const sizing::Allocator allocator : {nano, xzone, nano_on_xzone}) {
    if (std::string_view(lines["Allocator"]) == name_of(allocator))
      return MeasuredOn{allocator, "a system that has it"};
  }
  const llvm::StringRef system = lines["OS Version"];
  const std::optional<Platform> platform = platform_of_system(system);
  llvm::VersionTuple number;
  // A simulator's report gives the version of the Mac, which does not settle the simulator's allocator.
  if (!platform || lines["Platform"].contains_insensitive("simulator") ||
      number.tryParse(system.drop_until(llvm::isDigit).split(' ').first))
    return std::nullopt;
  const llvm::StringRef code = lines["Code Type"];
  const Arch arch = code.starts_with_insensitive("X86") ? Arch::x86_64
                    : code.contains("_32")              ? Arch::arm64_32
                                                        : Arch::arm64;
  return MeasuredOn{allocator_of({arch, *platform}, {number.getMajor(), number.getMinor()}),
                    release_name(*platform, number.getMajor())};
}

}  // namespace

void read_preamble(std::string_view text, Counts& counts) {
  PreambleLines lines;
  for (const llvm::StringRef line : llvm::split(text, llvm::StringRef(text).contains('\n') ? "\n" : "\r")) {
    const auto [key, value] = line.ltrim("# \t").split(':');
    if (key == "All zones" && value.contains('(')) {
      const auto size = parse_printed_size(value.split('(').second.split(')').first);
      if (size) counts.heap_bytes = std::llround(size->bytes);
    } else if (!value.empty()) {
      lines.try_emplace(key, value.trim());
    }
  }
  counts.process = lines["Process"].rsplit('[').first.trim();
  counts.measured_on = system_in(lines);
}

}  // namespace ivarfit::counts
