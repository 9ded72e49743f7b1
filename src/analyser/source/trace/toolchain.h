#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/frontend/unit.h"
#include "source/trace/flags.h"

namespace clang {
class LangOptions;
}

// We parse with Clang 19 and no SDK, and the user builds with some Xcode. Macros that tell the two apart get
// a plausible value, and an #if on one is certain only if it comes out the same for every Xcode from 13 on.
namespace ivarfit::source {

enum class Definer : std::uint8_t { nobody, compiler, prelude, header };

/// The values that a macro may have in the real build.
struct OpenValue {
  double lowest = 0;
  double highest = 0;
  Flag flag;
};

struct ToolchainDoubts {
  std::optional<OpenValue> value;
  /// Whether it is defined at all, and as what.
  std::optional<Flag> definition;
  /// As that, for a constant that has the same value wherever it is defined.
  std::optional<Flag> existence;
};

/// For a macro that no -D or -U names.
ToolchainDoubts doubts_of_toolchain(std::string_view name, Definer definer, const Unit& unit,
                                    const clang::LangOptions& language);

/// A name that the compiler or the SDK would define if it applied, and that no build sets.
bool is_platform_macro(std::string_view name, Platform platform);

/// What Xcode's compiler and libraries define and ours does not, each as NAME=VALUE.
std::vector<std::string> toolchain_macros(const Unit& unit);

}  // namespace ivarfit::source
