#pragma once

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "model/diagnostic.h"
#include "support/error.h"

namespace ivarfit::saved {

/// One JSON object, whose accessors throw with the path to what is wrong.
class Node {
 public:
  explicit Node(const llvm::json::Value& value, const Node* parent = nullptr, llvm::StringRef key = "report",
                std::optional<std::size_t> index = std::nullopt)
      : object_(value.getAsObject()), parent_(parent), key_(key), index_(index) {
    if (object_ == nullptr) throw Error("{}: expected an object", path());
  }

  [[nodiscard]] bool has(llvm::StringRef key) const { return find(key) != nullptr; }

  [[nodiscard]] std::string_view text(llvm::StringRef key) const {
    const llvm::json::Value* value = find(key);
    if (value == nullptr) return {};
    if (const auto string = value->getAsString()) return *string;
    refuse(key, "a string");
  }

  template <typename Number = std::uint64_t>
  [[nodiscard]] Number number(llvm::StringRef key) const {
    // Sums of sizes, in bits, must not overflow.
    constexpr auto largest = std::min<std::uint64_t>(std::numeric_limits<Number>::max(), 1ULL << 42);
    const llvm::json::Value* value = find(key);
    if (value == nullptr) return 0;
    const std::optional<std::uint64_t> whole = value->getAsUINT64();
    if (!whole || *whole > largest) refuse(key, fmt::format("a whole number up to {}", largest));
    return static_cast<Number>(*whole);
  }

  [[nodiscard]] std::uint32_t alignment(llvm::StringRef key, std::uint32_t absent = 0) const {
    if (!has(key)) return absent;
    const auto value = number<std::uint32_t>(key);
    if (!std::has_single_bit(value)) refuse(key, "a power of two");
    return value;
  }

  [[nodiscard]] bool flag(llvm::StringRef key) const {
    if (has(key) && !find(key)->getAsBoolean()) refuse(key, "true or false");
    return object_->getBoolean(key).value_or(false);
  }

  /// An absent key gives the first name.
  template <typename Enum, std::size_t Count>
  [[nodiscard]] Enum choice(llvm::StringRef key, const std::array<std::string_view, Count>& names) const {
    if (!has(key)) return {};
    const auto* found = std::ranges::find(names, text(key));
    if (found == names.end())
      refuse(key, "one of " + llvm::join(std::vector<llvm::StringRef>(names.begin(), names.end()), ", "));
    return static_cast<Enum>(found - names.begin());
  }

  [[nodiscard]] Node child(llvm::StringRef key) const {
    if (!has(key)) refuse(key, "an object");
    return Node(*find(key), this, key);
  }

  [[nodiscard]] std::vector<Node> children(llvm::StringRef key) const {
    std::vector<Node> nodes;
    for (const llvm::json::Value& value : array(key)) nodes.emplace_back(value, this, key, nodes.size());
    return nodes;
  }

  [[nodiscard]] std::vector<std::string> texts(llvm::StringRef key) const {
    std::vector<std::string> strings;
    for (const llvm::json::Value& value : array(key)) {
      if (!value.getAsString()) refuse(key, "an array of strings");
      strings.push_back(value.getAsString()->str());
    }
    return strings;
  }

  [[nodiscard]] llvm::ArrayRef<llvm::json::Value> array(llvm::StringRef key) const {
    if (!has(key)) return {};
    const llvm::json::Array* values = find(key)->getAsArray();
    if (values == nullptr) refuse(key, "an array");
    return {values->data(), values->size()};
  }

  [[nodiscard]] const llvm::json::Object& object() const { return *object_; }

  [[noreturn]] void refuse(llvm::StringRef key, std::string_view expected) const {
    throw Error("{}.{}: expected {}", path(), key.str(), expected);
  }

 private:
  [[nodiscard]] const llvm::json::Value* find(llvm::StringRef key) const {
    const llvm::json::Value* value = object_->get(key);
    return value != nullptr && value->kind() != llvm::json::Value::Null ? value : nullptr;
  }

  [[nodiscard]] std::string path() const {
    const std::string own = index_ ? fmt::format("{}[{}]", key_.str(), *index_) : key_.str();
    return parent_ != nullptr ? parent_->path() + "." + own : own;
  }

  const llvm::json::Object* object_;
  const Node* parent_;
  llvm::StringRef key_;
  std::optional<std::size_t> index_;
};

inline Location read_location(const Node& node) {
  return {node.text("file"), node.number<std::uint32_t>("line"), node.number<std::uint32_t>("column")};
}

}  // namespace ivarfit::saved
