#include "project/targets/variables.h"

#include <fmt/core.h>
#include <fnmatch.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Allocator.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/StringSaver.h>

#include <array>

#include "project/targets/node.h"

namespace ivarfit::project {
namespace {

struct XcodePlatform {
  std::string_view sdk;
  std::string_view deployment_prefix;
  Platform device;
};

constexpr std::array<XcodePlatform, platform_names.size()> xcode_platforms{{
    {"iphoneos", "IPHONEOS", Platform::ios},
    {"iphonesimulator", "IPHONEOS", Platform::ios},
    {"macosx", "MACOSX", Platform::macos},
    {"macosx", "IPHONEOS", Platform::maccatalyst},
    {"appletvos", "TVOS", Platform::tvos},
    {"appletvsimulator", "TVOS", Platform::tvos},
    {"watchos", "WATCHOS", Platform::watchos},
    {"watchsimulator", "WATCHOS", Platform::watchos},
    {"xros", "XROS", Platform::visionos},
    {"xrsimulator", "XROS", Platform::visionos},
}};

const XcodePlatform& xcode_platform(Platform platform) {
  return xcode_platforms.at(static_cast<std::size_t>(platform));
}

/// `conditions` is like `[sdk=iphoneos*][arch=arm64]`, or `[sdk=iphoneos*,arch=arm64]`.
bool conditions_hold(llvm::StringRef conditions, std::string_view configuration, Target target) {
  const std::map<std::string_view, std::string_view> facts{{"sdk", sdk_name(target.platform)},
                                                           {"arch", name_of(target.arch)},
                                                           {"config", configuration},
                                                           {"variant", "normal"},
                                                           {"device", name_of(device_of(target.platform))}};
  llvm::SmallVector<llvm::StringRef> each;
  llvm::SplitString(conditions, each, "[],");
  return llvm::all_of(each, [&facts](llvm::StringRef condition) {
    const auto [subject, pattern] = condition.split('=');
    const auto fact = facts.find(subject.trim());
    return condition.trim().empty() ||
           (fact != facts.end() &&
            fnmatch(pattern.trim().str().c_str(), std::string(fact->second).c_str(), 0) == 0);
  });
}

std::string with_operator(std::string value, llvm::StringRef name) {
  if (name.consume_front("default=")) return value.empty() ? name.str() : value;
  if (name == "lower") return llvm::StringRef(value).lower();
  if (name == "upper") return llvm::StringRef(value).upper();
  if (name == "quote") return quoted_word(value);
  if (name == "standardizepath") return value;
  if (name == "dir") return llvm::sys::path::parent_path(value).str() + "/";
  if (name == "file") return llvm::sys::path::filename(value).str();
  if (name == "base") return llvm::sys::path::stem(value).str();
  if (!name.ends_with("identifier")) return unknown_text;
  const char filler = name == "rfc1034identifier" ? '-' : '_';
  for (char& letter : value) {
    if (llvm::isPrint(letter) && !llvm::isAlnum(letter)) letter = filler;
  }
  if (filler == '_' && !value.empty() && llvm::isDigit(value.front())) value.front() = '_';
  return value;
}

/// The length of the reference that `text` starts with: `$(A_$(B))`, `${A}` or `$A`. 0 if there is none.
std::size_t reference_length(llvm::StringRef text) {
  if (text.size() < 2) return 0;
  if (text[1] != '(' && text[1] != '{') {
    const std::size_t name =
        text.drop_front()
            .take_while([](char letter) { return llvm::isAlnum(letter) || letter == '_'; })
            .size();
    return name == 0 ? 0 : name + 1;
  }
  unsigned depth = 0;
  for (std::size_t index = 1; index < text.size(); ++index) {
    if (text[index] == '(' || text[index] == '{') ++depth;
    if ((text[index] == ')' || text[index] == '}') && --depth == 0) return index + 1;
  }
  throw Error("a build setting has a '{}' that is not closed", text.take_front(2).str());
}

}  // namespace

std::string_view sdk_name(Platform platform) { return xcode_platform(platform).sdk; }

std::string deployment_setting(Platform platform) {
  return fmt::format("{}_DEPLOYMENT_TARGET", xcode_platform(platform).deployment_prefix);
}

Platform device_of(Platform platform) { return xcode_platform(platform).device; }

std::string platform_condition(Platform platform) { return fmt::format("[device={}]", name_of(platform)); }

std::vector<std::string> split_setting(std::string_view text) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeGNUCommandLine(text, saver, words);
  return {words.begin(), words.end()};
}

std::string quoted_word(std::string_view word) {
  std::string quoted;
  for (const char letter : word) {
    if (llvm::StringRef(" \t\n\"'\\").contains(letter)) quoted += '\\';
    quoted += letter;
  }
  return quoted;
}

Assignment appending(std::string name, std::string_view words) {
  return {std::move(name), fmt::format("$(inherited) {}", words)};
}

Variables::Variables(const Layers& layers, std::string_view configuration, Target target)
    : configuration_(configuration) {
  histories_["CONFIGURATION"] = {configuration_};
  histories_["PLATFORM_NAME"] = {sdk_name(target.platform)};
  histories_["CURRENT_ARCH"] = {name_of(target.arch)};
  for (const auto& layer : layers) {
    for (const Assignment& assignment : layer->assignments) {
      const llvm::StringRef written = assignment.name;
      const llvm::StringRef name = written.substr(0, written.find('['));
      if (name.size() == written.size() ||
          conditions_hold(written.substr(name.size()), configuration, target))
        histories_[name.trim()].emplace_back(assignment.value);
    }
  }
}

std::string Variables::text(std::string_view name) {
  const auto history = histories_.find(name);
  return history == histories_.end() ? "" : llvm::StringRef(value_of(name, history->second)).trim().str();
}

std::string Variables::value_of(std::string_view name, History history) {
  // A run of additions can be far longer than the limit on nesting.
  constexpr std::string_view keeps = "$(inherited) ";
  std::size_t start = history.size();
  while (start > 0 && history[start - 1].starts_with(keeps)) --start;
  std::string value = start == 0 ? "" : expand(history[start - 1], name, history.first(start - 1));
  for (; start < history.size(); ++start)
    value += expand(history[start].substr(keeps.size() - 1), name, history.first(start));
  return value;
}

std::string Variables::expand(std::string_view text, std::string_view name, History earlier) {
  const auto level = allowance_.descend();
  allowance_.spend(text.size() + 1);
  std::string result;
  for (std::size_t dollar = text.find('$'); dollar != std::string_view::npos; dollar = text.find('$')) {
    const std::size_t length = reference_length(text.substr(dollar));
    result += text.substr(0, dollar);
    const bool bracketed = length > 0 && (text[dollar + 1] == '(' || text[dollar + 1] == '{');
    if (length == 0) {
      result += '$';
    } else {
      result +=
          reference(text.substr(dollar + (bracketed ? 2 : 1), length - (bracketed ? 3 : 1)), name, earlier);
    }
    text.remove_prefix(dollar + std::max<std::size_t>(length, 1));
  }
  return result += text;
}

std::string Variables::reference(std::string_view written, std::string_view name, History earlier) {
  const std::string spelled = expand(written, name, earlier);
  if (!is_known(spelled)) return unknown_text;
  const auto [wanted, operators] = llvm::StringRef(spelled).split(':');
  std::string value;
  if (wanted == "inherited" || std::string_view(wanted) == name) {
    value = value_of(name, earlier);
  } else if (const auto history = histories_.find(wanted); history != histories_.end()) {
    value = value_of(history->first, history->second);
  } else if (!wanted.empty() && spelled == written && !operators.starts_with("default=")) {
    // Xcode, the environment or the command line may set it. But `$(FLAGS_$(CONFIGURATION))` is a lookup
    // in the project's own table, whose empty rows are left out.
    return unknown_text;
  }
  if (operators.empty()) return value;
  for (const llvm::StringRef each : llvm::split(operators, ':')) {
    allowance_.spend(value.size());
    value = with_operator(std::move(value), each);
  }
  return value;
}

}  // namespace ivarfit::project
