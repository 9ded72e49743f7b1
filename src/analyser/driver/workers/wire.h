#pragma once

#include <llvm/Support/VersionTuple.h>

#include <cstring>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "driver/relocation.h"
#include "driver/workers/members.h"
#include "support/atom.h"
#include "support/error.h"

// Values as bytes, for another process of the same build. A struct is its members in order, so one that
// gains a member needs no change here.
namespace ivarfit::driver {

template <typename Value, template <typename...> typename Template>
inline constexpr bool is_a = false;
template <template <typename...> typename Template, typename... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <typename Value>
concept Scalar =
    std::is_arithmetic_v<Value> || std::is_enum_v<Value> || std::is_same_v<Value, llvm::VersionTuple>;

class WireWriter {
 public:
  explicit WireWriter(const Relocation& relocation) : relocation_(relocation) {}

  template <typename Value>
  void put(const Value& value) {
    if constexpr (Scalar<Value>) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
      put_text(value);
    } else if constexpr (is_a<Value, std::optional>) {
      put(value.has_value());
      if (value) put(*value);
    } else if constexpr (is_a<Value, std::shared_ptr>) {
      const auto [known, is_new] = shared_.try_emplace(value.get(), shared_.size());
      put(known->second);
      if (is_new) put(*value);
    } else if constexpr (is_a<Value, std::variant>) {
      put(value.index());
      std::visit([&](const auto& alternative) { put(alternative); }, value);
    } else if constexpr (std::ranges::range<Value>) {
      put(value.size());
      for (const auto& element : value) put(element);
    } else {
      std::apply([&](const auto&... member) { (put(member), ...); }, members_of(value));
    }
  }

  std::string take() { return std::move(bytes_); }

 private:
  void put_text(std::string_view text) {
    std::string moved;
    if (relocation_.may_change(text)) text = moved = relocation_(text);
    put(text.size());
    bytes_.append(text);
  }

  const Relocation& relocation_;
  std::string bytes_;
  /// What is shared is written once, and then only by its number.
  std::map<const void*, std::size_t> shared_{{nullptr, 0}};
};

class WireReader {
 public:
  WireReader(std::string_view bytes, const Relocation& relocation) : rest_(bytes), relocation_(relocation) {}

  /// Into a value that is newly made.
  template <typename Value>
  void get(Value& value) {
    if constexpr (Scalar<Value>) {
      std::memcpy(&value, take(sizeof value).data(), sizeof value);
    } else if constexpr (std::is_same_v<Value, std::string>) {
      value = take_text();
    } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
      value = Atom(take_text());
    } else if constexpr (is_a<Value, std::optional>) {
      value = next<bool>() ? Value(next<typename Value::value_type>()) : std::nullopt;
    } else if constexpr (is_a<Value, std::shared_ptr>) {
      value = next_shared<std::remove_const_t<typename Value::element_type>>();
    } else if constexpr (is_a<Value, std::variant>) {
      get_alternative(value, next<std::size_t>(), std::make_index_sequence<std::variant_size_v<Value>>());
    } else if constexpr (std::ranges::range<Value>) {
      get_elements(value);
    } else {
      std::apply([&](auto&... member) { (get(member), ...); }, members_of(value));
    }
  }

  template <typename Value>
  Value next() {
    Value value{};
    get(value);
    return value;
  }

 private:
  std::string_view take(std::size_t count) {
    if (count > rest_.size()) throw Error("a worker's message is cut short; was ivarfit replaced as it ran?");
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }

  /// It lasts until the next call.
  std::string_view take_text() {
    const std::string_view text = take(next<std::size_t>());
    if (!relocation_.may_change(text)) return text;
    moved_ = relocation_(text);
    return moved_;
  }

  template <typename Element>
  std::shared_ptr<Element> next_shared() {
    const auto number = next<std::size_t>();
    if (number < shared_.size()) return std::static_pointer_cast<Element>(shared_[number]);
    auto element = std::make_shared<Element>();
    shared_.push_back(element);
    get(*element);
    return element;
  }

  template <typename Variant, std::size_t... Index>
  void get_alternative(Variant& variant, std::size_t chosen, std::index_sequence<Index...> /*all*/) {
    ((Index == chosen ? get(variant.template emplace<Index>()) : void()), ...);
  }

  template <typename Container>
  void get_elements(Container& container) {
    container.clear();
    for (auto count = next<std::size_t>(); count > 0; --count) {
      if constexpr (requires { typename Container::mapped_type; }) {
        get(container[next<typename Container::key_type>()]);
      } else {
        container.insert(container.end(), next<typename Container::value_type>());
      }
    }
  }

  std::string_view rest_;
  const Relocation& relocation_;
  std::string moved_;
  std::vector<std::shared_ptr<void>> shared_{nullptr};
};

/// `relocation` applies to every piece of text in it.
template <typename Value>
std::string to_wire(const Value& value, const Relocation& relocation = {}) {
  WireWriter writer(relocation);
  writer.put(value);
  return writer.take();
}

template <typename Value>
Value from_wire(std::string_view bytes, const Relocation& relocation = {}) {
  return WireReader(bytes, relocation).next<Value>();
}

}  // namespace ivarfit::driver
