#include "swift/system/tables.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSwitch.h>

#include <algorithm>
#include <utility>

#include "catalog/table.h"
#include "layout/system/releases.h"

namespace ivarfit::swift::tables {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view text_of(
    std::initializer_list<std::pair<std::string_view, std::string_view>> embedded) {
  return embedded.begin()->second;
}

constexpr catalog::Table name_rows(text_of({
#include "swift_names.inc"
}));
constexpr catalog::Table import_rows(text_of({
#include "swift_imported.inc"
}));
constexpr catalog::Table environment_rows(text_of({
#include "swift_environment.inc"
}));
constexpr std::string_view layout_rows = text_of({
#include "swift_layouts.inc"
});

template <typename Number>
Number take_number(llvm::StringRef& text) {
  Number number = 0;
  text.consumeInteger(10, number);
  text = text.substr(1);
  return number;
}

Figures figures_in(llvm::StringRef text) {
  return {take_number<std::uint64_t>(text), take_number<std::uint32_t>(text),
          take_number<std::uint32_t>(text)};
}

Name name_in(llvm::StringRef row) {
  const auto [facts, alias_for] = row.split(" = ");
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(facts, words);
  Name name{.module = home_of(words[0]),
            .kind = llvm::StringSwitch<DeclKind>(words[1])
                        .Case("enum", DeclKind::enumeration)
                        .Case("class", DeclKind::class_type)
                        .Case("actor", DeclKind::actor)
                        .Case("protocol", DeclKind::protocol)
                        .Case("alias", DeclKind::alias)
                        .Default(DeclKind::structure),
            .is_wrapper = llvm::is_contained(words, "wrapper"),
            .resilient = llvm::is_contained(words, "resilient"),
            .class_bound = llvm::is_contained(words, "class-bound"),
            .is_marker = llvm::is_contained(words, "marker"),
            .is_objc = llvm::is_contained(words, "objc"),
            .alias_for = alias_for};
  for (llvm::StringRef word : words) {
    if (word.consume_front("size=")) {
      name.figures = figures_in(word);
    } else if (word.consume_front("super=")) {
      name.superclass = word;
    } else if (word.consume_front("generic=")) {
      while (!word.empty()) name.generic.push_back(take_number<std::uint32_t>(word));
    }
  }
  return name;
}

struct LayoutRow {
  Contents contents;
  bool only_32_bit = false;
  std::optional<std::uint32_t> last_release;
};

llvm::StringMap<std::vector<LayoutRow>> read_layout_rows() {
  llvm::StringMap<std::vector<LayoutRow>> rows;
  Evidence evidence = Evidence::frozen;
  for (const llvm::StringRef line : llvm::split(layout_rows, '\n')) {
    if (line.starts_with("[frozen]")) evidence = Evidence::frozen;
    if (line.starts_with("[measured]")) evidence = Evidence::measured;
    if (line.starts_with("[estimated]")) evidence = Evidence::estimated;
    if (line.empty() || line.front() == '#' || line.front() == '[') continue;
    const auto [module, rest] = line.split(": ");
    const auto [subject, text] = rest.split(rest.contains(" = ") ? " = " : " : ");
    const auto [names, when] = subject.split(" @");
    LayoutRow row{.contents = {text, evidence}, .only_32_bit = when == "32-bit"};
    if (std::uint32_t release = 0; llvm::to_integer(when, release)) row.last_release = release;
    for (const llvm::StringRef name : llvm::split(names, ' '))
      rows[(module + "." + name).str()].push_back(row);
  }
  return rows;
}

/// The rows go by the releases of iOS.
std::uint32_t ios_release_of(Target target) {
  constexpr std::uint32_t macos_lag = 3;
  const std::uint32_t release =
      sibling_release(target.platform, target.os_version.value_or(newest_os_version));
  return target.platform == Platform::macos && release < newest_os_version ? release + macos_lag : release;
}

const llvm::StringMap<std::vector<LayoutRow>>& layouts() {
  static const auto rows = read_layout_rows();
  return rows;
}

}  // namespace

std::vector<Name> find_name(std::string_view name) {
  std::vector<Name> found;
  if (const auto rows = name_rows.find(name)) {
    for (const llvm::StringRef row : llvm::split(*rows, " | ")) found.push_back(name_in(row));
  }
  return found;
}

std::optional<Import> find_import(std::string_view name) {
  const std::optional<std::string_view> row = import_rows.find(name);
  if (!row) return std::nullopt;
  auto [word, c_name] = llvm::StringRef(*row).split(' ');
  if (word.consume_front("size=")) return Import{.figures = figures_in(word)};
  return Import{llvm::StringSwitch<Import::As>(word)
                    .Case("class", Import::As::class_type)
                    .Case("protocol", Import::As::protocol)
                    .Case("error", Import::As::error)
                    .Case("string", Import::As::string)
                    .Default(Import::As::value),
                c_name};
}

std::optional<std::string_view> find_environment_key(std::string_view key) {
  return environment_rows.find(key);
}

std::optional<Contents> find_contents(std::string_view name, Target target) {
  const auto entry = layouts().find(name);
  if (entry == layouts().end()) return std::nullopt;
  const std::uint32_t release = ios_release_of(target);
  const std::vector<LayoutRow>& rows = entry->second;
  // The last row of a name has no condition.
  Contents contents =
      std::ranges::find_if(rows, [&](const LayoutRow& row) {
        return row.only_32_bit ? target.word_size() == 4 : release <= row.last_release.value_or(release);
      })->contents;
  contents.varies_by_release =
      std::ranges::any_of(rows, [](const LayoutRow& row) { return row.last_release.has_value(); });
  return contents;
}

std::vector<std::string> all_names() {
  std::vector<std::string> names;
  for (const llvm::StringRef name : layouts().keys()) names.push_back(name.str());
  for (const std::string_view key : name_rows.keys()) {
    for (const Name& name : find_name(key)) names.push_back(fmt::format("{}.{}", name.module, key));
  }
  return names;
}

std::string_view home_of(std::string_view module) {
  return llvm::StringSwitch<std::string_view>(module)
      .Cases("_Concurrency", "_StringProcessing", "Swift")
      .Case("CoreGraphics", "CoreFoundation")
      .Case("SwiftUICore", "SwiftUI")
      .Cases("FoundationEssentials", "FoundationInternationalization", "Foundation")
      .Case("OSLog", "os")
      .Default(module);
}

}  // namespace ivarfit::swift::tables
