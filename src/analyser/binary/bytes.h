#pragma once

#include <llvm/Support/Endian.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/LEB128.h>

#include <cstdint>
#include <string_view>

#include "support/error.h"

namespace ivarfit::binary {

/// Little-endian bytes of a file. Every read is checked, and throws with what the bytes are.
class Bytes {
 public:
  Bytes() = default;
  Bytes(std::string_view data, const char* what) : data_(data), what_(what) {}

  [[nodiscard]] std::string_view data() const { return data_; }
  [[nodiscard]] std::uint64_t size() const { return data_.size(); }

  [[nodiscard]] Bytes from(std::uint64_t offset) const {
    if (offset > size()) refuse();
    return {data_.substr(offset), what_};
  }

  [[nodiscard]] Bytes slice(std::uint64_t offset, std::uint64_t count, const char* what) const {
    const Bytes part(data_, what);
    if (offset > size() || count > size() - offset) part.refuse();
    return {data_.substr(offset, count), what};
  }

  template <typename Number>
  [[nodiscard]] Number read(std::uint64_t offset) const {
    if (offset > size() || sizeof(Number) > size() - offset) refuse();
    return llvm::support::endian::read<Number, llvm::endianness::little>(data_.data() + offset);
  }

  [[nodiscard]] std::uint64_t word(std::uint64_t offset, unsigned word_size) const {
    return word_size == 8 ? read<std::uint64_t>(offset) : read<std::uint32_t>(offset);
  }

  [[nodiscard]] std::string_view string(std::uint64_t offset, std::size_t longest) const {
    const std::string_view rest = from(offset).data_.substr(0, longest + 1);
    const std::size_t length = rest.find('\0');
    if (length != std::string_view::npos) return rest.substr(0, length);
    if (rest.size() > longest) throw Error("damaged: a name is longer than the limit of {} bytes", longest);
    refuse();
  }

  /// Advances `offset` past the number. A signed one is as long as an unsigned one, but needs its own call.
  std::uint64_t uleb(std::uint64_t& offset) const { return leb(offset, llvm::decodeULEB128); }
  std::int64_t sleb(std::uint64_t& offset) const { return leb(offset, llvm::decodeSLEB128); }

 private:
  template <typename Number>
  Number leb(std::uint64_t& offset,
             Number (*decode)(const std::uint8_t*, unsigned*, const std::uint8_t*, const char**)) const {
    const llvm::StringRef rest = from(offset).data_;
    unsigned length = 0;
    const char* failure = nullptr;
    const Number value = decode(rest.bytes_begin(), &length, rest.bytes_end(), &failure);
    if (failure != nullptr) refuse();
    offset += length;
    return value;
  }

  [[noreturn]] void refuse() const { throw Error("cut or damaged: a read runs past the end of {}", what_); }

  std::string_view data_;
  const char* what_ = "the file";
};

constexpr std::uint64_t bits_of(std::uint64_t value, unsigned first, unsigned count) {
  return (value >> first) & ((1ULL << count) - 1);
}

/// Turns LLVM's complaint about a file into ours.
inline void check(llvm::Error error) {
  if (!error) return;
  const std::string text = llvm::toString(std::move(error));
  llvm::StringRef cause = llvm::StringRef(text).split('\n').first;
  if (cause.consume_front("truncated or malformed ")) {
    cause = cause.split('(').second;
    cause.consume_back(")");
  }
  throw Error("cut or damaged: {}", cause.str());
}

template <typename Value>
Value checked(llvm::Expected<Value> value) {
  check(value.takeError());
  return std::move(*value);
}

}  // namespace ivarfit::binary
