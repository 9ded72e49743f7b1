#include "catalog/catalog.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <utility>

#include "catalog/table.h"

namespace ivarfit::catalog {
namespace {

using namespace std::string_view_literals;

constexpr Table table_in(std::initializer_list<std::pair<std::string_view, std::string_view>> embedded) {
  return Table(embedded.begin()->second);
}

constexpr Table values = table_in({
#include "catalog_values.inc"
});
constexpr Table classes = table_in({
#include "catalog_classes.inc"
});
constexpr Table protocols = table_in({
#include "catalog_protocols.inc"
});
constexpr Table properties = table_in({
#include "catalog_properties.inc"
});

/// As values.txt spells them, in the enumerators' order.
constexpr std::array<std::string_view, 15> kind_words{"bool",    "int",     "uint",     "float",  "enum",
                                                      "options", "pointer", "function", "block",  "object",
                                                      "string",  "vector",  "array",    "struct", "union"};

/// A row's words, each of which is a flag or `key=value`.
class Row {
 public:
  explicit Row(std::string_view text) { llvm::SplitString(text, words_); }

  llvm::StringRef operator[](std::size_t index) const { return words_[index]; }
  [[nodiscard]] bool has(llvm::StringRef flag) const { return llvm::is_contained(words_, flag); }

  [[nodiscard]] llvm::StringRef value_of(llvm::StringRef key, llvm::StringRef otherwise = {}) const {
    for (llvm::StringRef word : words_) {
      if (word.consume_front(key) && word.consume_front("=")) return word;
    }
    return otherwise;
  }

 private:
  llvm::SmallVector<llvm::StringRef, 8> words_;
};

/// The text system's names, which begin with NS, are in both kits and are filed under UIKit.
bool is_available(std::string_view name, std::string_view framework, Platform platform) {
  if (framework == "AppKit") return platform == Platform::macos || platform == Platform::maccatalyst;
  return framework != "UIKit" || platform != Platform::macos || name.starts_with("NS");
}

llvm::StringRef shape_in(const Row& row, Target target) {
  const bool mac = target.platform == Platform::macos;
  if (target.word_size() == 4) return row.value_of("32", row[2]);
  llvm::StringRef shape = mac ? row.value_of("macos", row[2]) : row[2];
  if (target.is_intel()) shape = row.value_of("x86_64", shape);
  return mac && target.is_intel() ? row.value_of("macos-x86_64", shape) : shape;
}

}  // namespace

std::optional<ValueType> find_value(std::string_view name, Target target) {
  const std::optional<std::string_view> text = values.find(name);
  if (!text) return std::nullopt;
  const Row row(*text);
  if (!is_available(name, row[0], target.platform) || (row.has("mac") && target.word_size() == 4))
    return std::nullopt;
  ValueType type{.framework = row[0],
                 .kind = static_cast<ValueKind>(std::ranges::find(kind_words, std::string_view(row[1])) -
                                                kind_words.begin()),
                 .alias_of = row.value_of("is"),
                 .has_tag = row.has("tag") || row.has("tag-only"),
                 .has_typedef = !row.has("tag-only"),
                 .is_atomic = row.has("atomic"),
                 .grows = row.has("grows")};
  const auto [size, alignment] = shape_in(row, target).split('/');
  llvm::to_integer(size, type.size);
  llvm::to_integer(alignment, type.alignment);
  return type;
}

std::optional<SystemClass> find_class(std::string_view name, Platform platform) {
  const std::optional<std::string_view> text = classes.find(name);
  if (!text) return std::nullopt;
  const Row row(*text);
  if (!is_available(name, row[0], platform)) return std::nullopt;
  const llvm::StringRef superclass = row.value_of("super");
  return SystemClass{
      .framework = row[0],
      .superclass = platform == Platform::macos ? row.value_of("macos", superclass) : superclass,
      .alias_of = row.value_of("is"),
      .has_listed_properties = row.has("listed")};
}

bool has_protocol(std::string_view name) { return protocols.find(name).has_value(); }

std::vector<std::string_view> classes_with_property(std::string_view property, Platform platform) {
  std::vector<std::string_view> owners;
  const std::optional<std::string_view> text = properties.find(property);
  if (!text) return owners;
  for (const llvm::StringRef word : llvm::split(*text, ' ')) {
    const auto [owner, only] = word.split('=');
    if (only.empty() || (only == "macos") == (platform == Platform::macos)) owners.emplace_back(owner);
  }
  return owners;
}

std::vector<std::string_view> value_names() { return values.keys(); }
std::vector<std::string_view> class_names() { return classes.keys(); }
std::vector<std::string_view> protocol_names() { return protocols.keys(); }
std::vector<std::string_view> property_names() { return properties.keys(); }

}  // namespace ivarfit::catalog
