#include "source/sdk/prelude.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "source/text/words.h"

namespace ivarfit::source {
namespace {

using namespace std::string_view_literals;

constexpr std::pair<std::string_view, std::string_view> fact_files[] = {
#include "facts.inc"
};

bool section_applies(llvm::StringRef conditions, Language language, Platform platform) {
  const llvm::StringRef system = name_of(platform);
  const auto holds = [&](llvm::StringRef condition) {
    const bool negated = condition.consume_front("no-");
    if (condition == "objc") return is_objc(language) != negated;
    if (condition == "c++" || condition == "std") return is_cxx(language) != negated;
    if (condition == "uikit") return platform != Platform::macos;
    if (condition == "appkit") return platform == Platform::macos;
    return system.starts_with(condition);
  };
  return llvm::all_of(llvm::split(conditions, ' '), holds);
}

/// Takes the first line off `text`, with the indented lines that continue it.
llvm::StringRef take_paragraph(llvm::StringRef& text) {
  std::size_t end = text.find('\n');
  while (text.substr(end).starts_with("\n ")) end = text.find('\n', end + 1);
  const llvm::StringRef paragraph = text.take_front(end);
  text = text.substr(end).substr(1);
  return paragraph;
}

}  // namespace

Prelude::Prelude(Language language, Platform platform, std::string_view withheld) {
  entries_.reserve(2048);
  for (const auto& [name, facts] : fact_files) read_facts(facts, language, platform);
  entries_.erase(withheld);
}

void Prelude::read_facts(std::string_view facts, Language language, Platform platform) {
  bool applies = true;
  bool in_std = false;
  for (llvm::StringRef rest = facts; !rest.empty();) {
    const llvm::StringRef paragraph = take_paragraph(rest);
    if (paragraph.starts_with("[")) {
      applies = section_applies(paragraph.trim("[]"), language, platform);
      in_std = paragraph == "[std]";
    } else if (applies && !paragraph.starts_with("#")) {
      const auto [names, declaration] = paragraph.split(" =");
      llvm::SmallVector<llvm::StringRef, 16> each;
      llvm::SplitString(names, each);
      for (llvm::StringRef name : each) {
        const Entry entry{declaration.trim(), in_std};
        if (name.consume_back("*")) {
          families_.emplace_back(name, entry);
        } else {
          entries_.emplace(name, entry);
        }
      }
    }
  }
}

std::vector<const Prelude::Entry*> Prelude::entries_for(std::string_view name) const {
  std::vector<const Entry*> found;
  const auto [first, last] = entries_.equal_range(name);
  for (auto entry = first; entry != last; ++entry) found.push_back(&entry->second);
  if (!found.empty() || !looks_like_macro(name)) return found;
  const auto family =
      std::ranges::find_if(families_, [name](const auto& entry) { return name.starts_with(entry.first); });
  if (family != families_.end()) found.push_back(&family->second);
  return found;
}

bool Prelude::declares(std::string_view name) const {
  return !entries_for(name).empty() || version_constant(name) != 0;
}

void Prelude::append(std::string_view name, bool with_std, NameSet& done, std::string& text) const {
  if (!declares(name) || !done.emplace(name).second) return;
  if (const std::uint32_t version = version_constant(name))
    text += fmt::format("#ifndef {0}\n#define {0} {1}\n#endif\n", name, version);
  std::vector<const Entry*> entries = entries_for(name);
  // std::int32_t names the global one, which must come first.
  std::ranges::sort(entries, {}, &Entry::in_std);
  for (const Entry* entry : entries) {
    if (entry->in_std && !with_std) continue;
    const std::string declaration = llvm::join(llvm::split(entry->declaration, '$'), name);
    if (declaration != entry->declaration || done.insert(declaration).second) {
      for (const Word& word : split_words(declaration)) {
        if (word.is_name) append(word.text, with_std, done, text);
      }
      if (entry->in_std) {
        text += fmt::format("namespace std {{ {} }}\n", declaration);
      } else if (declaration.starts_with("#define")) {
        // The user's -D wins.
        text += fmt::format("#ifndef {}\n{}\n#endif\n", name, declaration);
      } else {
        text += declaration + "\n";
      }
    }
  }
}

std::string Prelude::text_for(const NameSet& names, const NameSet& hidden) const {
  std::string text;
  for (const std::string& name : hidden) text += fmt::format("#define {0} {0}_of_the_sdk\n", name);
  const bool with_std = names.contains("std");
  NameSet done;
  if (with_std) append("std", true, done, text);
  for (const std::string& name : names) append(name, with_std, done, text);
  for (const std::string& name : hidden) text += fmt::format("#undef {}\n", name);
  return text;
}

NameSet Prelude::all_names() const {
  NameSet names;
  for (const auto& [name, entry] : entries_) names.emplace(name);
  return names;
}

std::uint32_t version_constant(std::string_view name) {
  llvm::StringRef digits = name;
  if (!name.starts_with("__") && !name.starts_with("MAC_OS")) return 0;
  const bool mac = digits.consume_front("__MAC_") || digits.consume_front("MAC_OS_X_VERSION_") ||
                   digits.consume_front("MAC_OS_VERSION_");
  if (!mac && !digits.consume_front("__IPHONE_") && !digits.consume_front("__TVOS_") &&
      !digits.consume_front("__WATCHOS_"))
    return 0;
  std::uint32_t major = 0;
  std::uint32_t minor = 0;
  std::uint32_t patch = 0;
  if (digits.consumeInteger(10, major) || !digits.consume_front("_") || digits.consumeInteger(10, minor))
    return 0;
  if (digits.consume_front("_") && digits.consumeInteger(10, patch)) return 0;
  // Up to 10.9, macOS had one digit for each of the last two parts.
  return mac && major == 10 && minor < 10 ? 1000 + minor * 10 + patch : major * 10000 + minor * 100 + patch;
}

}  // namespace ivarfit::source
