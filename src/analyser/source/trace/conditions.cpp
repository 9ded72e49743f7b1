#include "source/trace/conditions.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "source/sdk/prelude.h"
#include "source/sdk/sdk_headers.h"
#include "source/text/words.h"
#include "support/wording.h"

namespace ivarfit::source {
namespace {

/// The index after the parenthesis that closes the one at `open`.
std::size_t after_parentheses(Words words, std::size_t open) {
  unsigned depth = 0;
  for (std::size_t index = open; index < words.size(); ++index) {
    if (words[index] == "(") ++depth;
    if (words[index] == ")" && --depth == 0) return index + 1;
  }
  return words.size();
}

/// Splits at `separator` outside parentheses.
std::vector<Words> operands_of(Words words, std::string_view separator) {
  std::vector<Words> operands;
  std::size_t start = 0;
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (words[index] == "(") {
      index = after_parentheses(words, index) - 1;
    } else if (words[index] == separator) {
      operands.push_back(words.subspan(start, index - start));
      start = index + 1;
    }
  }
  operands.push_back(words.subspan(start));
  return operands;
}

/// The newest release that every current project is past: as its SDK, or as its deployment target.
std::uint64_t settled_version(llvm::StringRef name) {
  const bool deployment = name.contains("MIN_REQUIRED");
  if (name.contains("MAC")) return deployment ? 101000 : 120000;
  if (name.contains("WATCH")) return deployment ? 20000 : 80000;
  return deployment ? 90000 : 150000;
}

Flag version_flag(std::string_view name) {
  return {std::string(name), fmt::format("{} depends on the build", name),
          fmt::format("pass -D {}=VERSION, as your build has it", name)};
}

/// Evaluates just enough of a condition to see that `TARGET_OS_OSX && FLAG` does not rest on FLAG.
class ConditionReader {
 public:
  struct Verdict {
    std::optional<bool> value;
    std::vector<Flag> flags;
  };

  ConditionReader(const MacroLookup& lookup, const Unit& unit, std::string_view file)
      : lookup_(lookup), unit_(unit), file_(file) {}

  Verdict read(Words words) {
    if (words.empty()) return {};
    if (operands_of(words, "?").size() > 1) return {std::nullopt, flags_in(words)};
    for (const bool decisive : {true, false}) {
      const std::vector<Words> operands = operands_of(words, decisive ? "||" : "&&");
      if (operands.size() > 1) return combine(operands, decisive);
    }
    if (!is_primary(words)) return {std::nullopt, flags_in(words)};
    if (words[0] == "(") return read(words.subspan(1, words.size() - 1 - (words.back() == ")" ? 1 : 0)));
    if (words[0] == "!") {
      Verdict inner = read(words.subspan(1));
      if (inner.value) inner.value = !*inner.value;
      return inner;
    }
    if (words[0] == "defined") {
      const std::string_view name = words[words.size() / 2].text;
      return {lookup_(name).defined, flags_of_definedness(name, lookup_)};
    }
    if (words[0].is_name) return read_name(words[0].text);
    return {words[0] == "0" || words[0] == "1" ? std::optional(words[0] == "1") : std::nullopt, {}};
  }

 private:
  static bool is_primary(Words words) {
    if (words.size() <= 1) return !words.empty();
    if (words[0] == "!") return is_primary(words.subspan(1));
    if (words[0] == "defined") return words.size() == 2 || (words.size() == 4 && words[1] == "(");
    return words[0] == "(" && after_parentheses(words, 0) == words.size();
  }

  Verdict combine(const std::vector<Words>& operands, bool decisive) {
    Verdict all{!decisive, {}};
    for (const Words operand : operands) {
      Verdict verdict = read(operand);
      if (verdict.value == decisive && verdict.flags.empty()) return verdict;
      if (verdict.value != !decisive && all.value != decisive) all.value = verdict.value;
      add_flags(all.flags, verdict.flags);
    }
    return all;
  }

  Verdict read_name(std::string_view name) {
    if (name == "true" || name == "false") return {};
    if (!expanding_.emplace(name).second) return {false, {}};
    const MacroState macro = lookup_(name);
    Verdict verdict = macro.defined ? read(split_words(macro.body)) : Verdict{false, {}};
    std::vector<Flag> flags = macro.flags;
    add_flags(flags, verdict.flags);
    expanding_.erase(expanding_.find(name));
    return {verdict.value, flags};
  }

  [[nodiscard]] std::vector<Flag> flags_of_has_include(Words operand) const {
    const std::string_view text = text_of(operand);
    if (text.size() < 3 || (text.front() != '"' && text.front() != '<'))
      return {{"__has_include", "its header is named by a macro", ""}};
    const Include include{std::string(text.substr(1, text.size() - 2)), text.front() == '"'};
    const SdkHeader kind = classify_header(include.name, unit_.target.platform);
    if (kind == SdkHeader::likely && unit_.options.sdk.empty())
      return {{include.name, fmt::format("not every SDK has {}", text), "pass --sdk"}};
    if (kind != SdkHeader::foreign || builtin_header(include.name) || unit_.locate(include, file_)) return {};
    return {{include.name, fmt::format("{} was not found", text), remedy_for_header(include)}};
  }

  /// For arithmetic and calls, where every name counts.
  std::vector<Flag> flags_in(Words words) {
    std::vector<Flag> flags;
    for (std::size_t index = 0; index < words.size(); ++index) {
      const std::string_view name = words[index].text;
      if (!words[index].is_name || name == "defined") continue;
      const bool is_call = index + 1 < words.size() && words[index + 1] == "(";
      if (is_call &&
          (name.starts_with("__has_") || name.starts_with("__is_") || name == "__building_module")) {
        const std::size_t end = after_parentheses(words, index + 1);
        if (name.starts_with("__has_include") && end > index + 3)
          add_flags(flags, flags_of_has_include(words.subspan(index + 2, end - index - 3)));
        // ARC is taken to be on, which a file that releases objects itself puts in doubt.
        if (words.size() > index + 2 && words[index + 2] == "objc_arc" &&
            unit_.main_text.find("release]") != std::string::npos) {
          add_flags(flags, {{"objc_arc", "the file may be built without ARC", ""}});
        }
        if (words.size() > index + 2 && is_one_of(words[index + 2], {"modules", "objc_modules"}))
          add_flags(flags, {{"modules", "the build may turn modules on", ""}});
        index = end - 1;
        continue;
      }
      add_flags(flags, read_name(name).flags);
      if (compares_unsettled_version(name, words)) add_flags(flags, {version_flag(name)});
    }
    return flags;
  }

  [[nodiscard]] bool compares_unsettled_version(llvm::StringRef name, Words comparison) const {
    if (!name.ends_with("_MIN_REQUIRED") && !name.ends_with("_MAX_ALLOWED")) return false;
    const auto unsettled = [&](const Word& word) {
      if (word.text == std::string_view(name) || (!word.is_name && !llvm::isDigit(word.text.front())))
        return false;
      std::uint64_t version = version_constant(word.text);
      const bool readable = version != 0 || !llvm::StringRef(word.text).getAsInteger(10, version);
      return !readable || version > settled_version(name);
    };
    return lookup_(name).from_prelude && std::ranges::any_of(comparison, unsettled);
  }

  const MacroLookup& lookup_;
  const Unit& unit_;
  std::string_view file_;
  NameSet expanding_;
};

}  // namespace

std::vector<Flag> flags_of_condition(Words condition, const MacroLookup& lookup, const Unit& unit,
                                     std::string_view file) {
  return ConditionReader(lookup, unit, file).read(condition).flags;
}

std::vector<Flag> flags_of_definedness(std::string_view name, const MacroLookup& lookup) {
  const MacroState macro = lookup(name);
  if (macro.from_prelude && version_constant(name) > settled_version(name)) {
    return {{std::string(name), fmt::format("not every SDK defines {}", name),
             fmt::format("pass -D {}={} to confirm it", name, version_constant(name))}};
  }
  if (macro.from_prelude && name == "bool")
    return {
        {"bool", "a system header may or may not define bool", "pass -D bool=TYPE, as your build has it"}};
  return macro.flags;
}

bool is_platform_macro(std::string_view name, Platform platform) {
  if (name.starts_with("__") &&
      (name.ends_with("_VERSION_MIN_REQUIRED") || name.ends_with("_VERSION_MAX_ALLOWED"))) {
    // The SDKs of the other platforms define some of each other's.
    return is_ios_or_macos(platform) && !name.starts_with(platform == Platform::macos ? "__MAC" : "__IPHONE");
  }
  constexpr std::string_view prefixes = R"(
    __cplusplus __cpp_ __STDC __OBJC __swift __clang __GNUC __GNUG __APPLE __MACH __LP64 _LP64 __ILP32
    __BIG_ENDIAN __LITTLE_ENDIAN __arm __ARM_ __aarch64 __thumb __x86_64 __amd64 __i386 __SSE __AVX __ppc
    __PPC __powerpc __mips __riscv __s390 __sparc __wasm __linux __unix __ANDROID ANDROID __FreeBSD
    __OpenBSD __NetBSD __sun __Fuchsia __EMSCRIPTEN __CYGWIN __MINGW __GLIBC __INTEL __CUDA __METAL _WIN
    WIN32 _MSC_ _MSVC_ _M_ GNUSTEP __GNUSTEP TARGET_OS_)";
  return any_word_of(prefixes,
                     [name](llvm::StringRef prefix) { return name.starts_with(std::string_view(prefix)); });
}

Flag undefined_macro_flag(std::string_view name) {
  return {std::string(name), fmt::format("the build may set {}", name),
          fmt::format("pass -D {0}[=VALUE] or -U {0}, as your build has it", name)};
}

std::vector<Flag> gather_undefined(std::vector<Flag> flags) {
  const auto is_undefined = [](const Flag& flag) { return flag == undefined_macro_flag(flag.name); };
  std::vector<std::string> names;
  for (const Flag& flag : flags) {
    if (is_undefined(flag)) names.push_back(flag.name);
  }
  if (names.size() < 2) return flags;
  std::erase_if(flags, is_undefined);
  std::ranges::sort(names);
  const std::string series = series_of(names);
  flags.insert(flags.begin(), {series, fmt::format("the build may set {}", series),
                               fmt::format("pass -D or -U for each of {}, as your build has them", series)});
  return flags;
}

std::string remedy_for_header(const Include& include) {
  const auto [library, rest] = llvm::StringRef(include.name).split('/');
  if (rest.empty() || library.starts_with("."))
    return fmt::format("pass -I with the folder that holds {}", include.name);
  return fmt::format("pass -I with the folder that holds the {}/ headers", library.str());
}

void add_flags(std::vector<Flag>& flags, const std::vector<Flag>& more) {
  for (const Flag& flag : more) {
    if (std::ranges::count(flags, flag) == 0) flags.push_back(flag);
  }
}

}  // namespace ivarfit::source
