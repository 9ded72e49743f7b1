#include "source/sdk/prelude.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

#include <algorithm>
#include <map>
#include <utility>

#include "catalog/catalog.h"
#include "source/sdk/catalog_declarations.h"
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

Prelude::Prelude(Language language, Target target) : language_(language), target_(target) {
  entries_.reserve(1024);
  for (const auto& [name, facts] : fact_files) read_facts(facts);
}

void Prelude::read_facts(std::string_view facts) {
  bool applies = true;
  bool in_std = false;
  for (llvm::StringRef rest = facts; !rest.empty();) {
    const llvm::StringRef paragraph = take_paragraph(rest);
    if (paragraph.starts_with("[")) {
      applies = section_applies(paragraph.trim("[]"), language_, target_.platform);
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

std::string_view Prelude::entry_name_of(std::string_view name) const {
  if (!name.ends_with("_t") && !name.ends_with("_v")) return name;
  const std::string_view stem = name.substr(0, name.size() - 2);
  const auto entry = entries_.find(stem);
  const bool declares_both =
      entry != entries_.end() &&
      llvm::StringRef(entry->second.declaration).contains(name.ends_with('t') ? "$_t" : "$_v");
  return declares_both ? stem : name;
}

bool Prelude::declares(std::string_view name) const {
  return !entries_for(entry_name_of(name)).empty() || version_constant(name) != 0 ||
         !declaration_from_catalog(name, language_, target_).empty();
}

bool Prelude::concerns(std::string_view name) const {
  const auto [known, is_new] = concerns_.try_emplace(name);
  if (is_new) {
    known->second = declares(name) ||
                    (is_objc(language_) && !catalog::classes_with_property(name, target_.platform).empty());
  }
  return known->second;
}

/// Writes each declaration once, after those that it mentions.
class Prelude::Writer {
 public:
  Writer(const Prelude& prelude, const NameSet& names) : prelude_(prelude), with_std_(names.contains("std")) {
    if (is_objc(prelude.language_)) {
      for (const std::string& name : names) {
        // NSImage has a property of this name.
        if (is_cxx(prelude.language_) && name == "template") continue;
        for (const std::string_view owner : catalog::classes_with_property(name, prelude.target_.platform))
          properties_[owner].emplace_back(name);
      }
    }
    if (with_std_) add("std");
    for (const std::string& name : names) add(name);
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void add(std::string_view mentioned) {
    const std::string_view name = prelude_.entry_name_of(mentioned);
    if (!done_.insert(name).second) return;
    if (const std::uint32_t version = version_constant(name))
      text_ += fmt::format("#ifndef {0}\n#define {0} {1}\n#endif\n", name, version);
    std::vector<const Entry*> entries = prelude_.entries_for(name);
    // std::int32_t names the global one, which must come first.
    std::ranges::sort(entries, {}, &Entry::in_std);
    if (entries.empty() || entries.front()->in_std)
      write(name, declaration_from_catalog(name, prelude_.language_, prelude_.target_), false);
    for (const Entry* entry : entries) {
      if (entry->in_std && !with_std_) continue;
      std::string declaration = llvm::join(llvm::split(entry->declaration, '$'), name);
      // Several names may share one declaration.
      if (declaration != entry->declaration || done_.insert(declaration).second)
        write(name, std::move(declaration), entry->in_std);
    }
  }

  void write(std::string_view name, std::string declaration, bool in_std) {
    if (declaration.empty()) return;
    for (const Word& word : split_words(declaration)) {
      if (word.is_name) add(word.text);
    }
    if (in_std) {
      text_ += fmt::format("namespace std {{ {} }}\n", declaration);
    } else if (declaration.starts_with("#define")) {
      // The user's -D wins.
      text_ += fmt::format("#ifndef {}\n{}\n#endif\n", name, declaration);
    } else {
      add_properties(name, declaration);
      text_ += declaration + "\n";
    }
  }

  void add_properties(std::string_view owner, std::string& declaration) {
    const auto found = properties_.find(owner);
    const std::size_t end = declaration.rfind("@end");
    if (found == properties_.end() || end == std::string::npos) return;
    // One that is written out has a type, which an `id` in the class itself would hide.
    llvm::StringSet<> written;
    add_written_words(owner, written);
    std::erase_if(found->second, [&written](llvm::StringRef name) { return written.contains(name); });
    if (!found->second.empty())
      declaration.insert(end, fmt::format("@property id {}; ", llvm::join(found->second, ", ")));
  }

  /// The names in a class's or a protocol's entry, and in those of its protocols and ancestors.
  void add_written_words(std::string_view container, llvm::StringSet<>& written) const {
    for (const Entry* entry : prelude_.entries_for(container)) {
      if (!entry->declaration.ends_with("@end")) continue;
      const std::string declaration(entry->declaration);
      std::string_view previous;
      for (const Word& word : split_words(declaration)) {
        if (std::exchange(previous, word.text) != "@" && word.is_name && written.insert(word.text).second)
          add_written_words(word.text, written);
      }
    }
  }

  const Prelude& prelude_;
  bool with_std_;
  std::map<std::string_view, std::vector<llvm::StringRef>> properties_;
  llvm::StringSet<> done_;
  std::string text_;
};

std::string Prelude::text_for(const NameSet& names, const NameSet& hidden) const {
  std::string text;
  for (const std::string& name : hidden) text += fmt::format("#define {0} {0}_of_the_sdk\n", name);
  text += Writer(*this, names).text();
  for (const std::string& name : hidden) text += fmt::format("#undef {}\n", name);
  return text;
}

NameSet Prelude::written_names() const {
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
