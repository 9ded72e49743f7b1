#include "swift/layout/leaves.h"

#include <llvm/ADT/StringRef.h>

#include <bit>

#include "swift/layout/aggregates.h"

namespace ivarfit::swift {
namespace {

Layout number_of_bytes(std::uint64_t size) {
  return {.size = size,
          .alignment = static_cast<std::uint32_t>(std::min<std::uint64_t>(size, largest_alignment))};
}

Layout integer_of_bits(std::uint32_t bits) {
  Layout layout = number_of_bytes(std::bit_ceil((bits + 7U) / 8U));
  if (bits == layout.size * 8) return layout;
  layout.spare = unused_high_bits(layout.size, bits);
  layout.extra_inhabitants =
      layout.size > 4 ? most_extra_inhabitants : unused_values(layout.size * 8, std::uint64_t{1} << bits);
  return layout;
}

/// "Int64" or "FPIEEE32".
std::optional<Layout> builtin_number(llvm::StringRef name) {
  constexpr std::uint32_t widest = 2048;
  const bool floating = name.consume_front("FPIEEE");
  std::uint32_t bits = 0;
  if ((!floating && !name.consume_front("Int")) || name.getAsInteger(10, bits) || bits == 0 || bits > widest)
    return std::nullopt;
  return floating ? number_of_bytes(std::bit_ceil((bits + 7U) / 8U)) : integer_of_bits(bits);
}

}  // namespace

Layout Leaves::plain_pointer() const {
  // No address lies in the first page, and on 64-bit systems none in the first 4 GB.
  constexpr std::uint32_t page = 4096;
  return {.size = word_, .alignment = word_, .extra_inhabitants = word_ == 8 ? most_extra_inhabitants : page};
}

Layout Leaves::pointer() const {
  Layout layout = plain_pointer();
  layout.spare.resize(word_);
  layout.spare.front() = word_ - 1;
  if (word_ == 8) layout.spare.back() = target_.is_intel() ? 0xFF : 0xF0;
  return layout;
}

Layout Leaves::foreign_reference() const { return word_ == 8 ? plain_pointer() : pointer(); }

Layout Leaves::function(Convention convention) const {
  if (convention == Convention::block) return pointer();
  Layout layout = plain_pointer();
  if (convention == Convention::swift) layout.size += word_;
  return layout;
}

Layout Leaves::followed_by_tables(const Layout& first, std::uint32_t tables) const {
  Packer packer;
  packer.add(first);
  for (std::uint32_t table = 0; table < tables; ++table) packer.add(pointer());
  return std::move(packer).finish();
}

Layout Leaves::existential(const Constraints& constraints) const {
  if (constraints.is_error) return pointer();
  if (constraints.class_bound)
    return followed_by_tables(constraints.native ? pointer() : foreign_reference(),
                              constraints.witness_tables);
  // A buffer of three words, and then the value's type.
  Layout layout = plain_pointer();
  layout.size = std::uint64_t{word_} * (4 + constraints.witness_tables);
  layout.loadable = false;
  return layout;
}

Layout Leaves::existential_metatype(const Constraints& constraints) const {
  return followed_by_tables(pointer(), constraints.witness_tables);
}

Layout Leaves::owned(Ownership ownership, const Layout& strong, bool native, bool optional) const {
  Layout layout = strong;
  if (ownership == Ownership::unmanaged) {
    if (optional && layout.extra_inhabitants > 0) --layout.extra_inhabitants;
    return layout;
  }
  const bool has_tables = strong.size > word_;
  layout.extra_inhabitants = ownership == Ownership::unowned && !optional ? 1 : 0;
  if (has_tables) layout.extra_inhabitants = most_extra_inhabitants;
  std::fill_n(layout.spare.begin(), std::min<std::size_t>(word_, layout.spare.size()), 0);
  // The runtime keeps the address of such a reference in a table.
  layout.loadable = layout.movable = ownership == Ownership::unowned && native;
  return layout;
}

std::optional<Layout> Leaves::builtin(std::string_view name) const {
  constexpr std::uint32_t actor_words = 12;
  if (name == "Word") return number_of_bytes(word_);
  if (name == "NativeObject") return pointer();
  if (name == "UnknownObject" || name == "AnyObject") return foreign_reference();
  if (name == "BridgeObject" || name == "RawUnsafeContinuation" || name == "Job") return plain_pointer();
  if (name == "RawPointer") return Layout{.size = word_, .alignment = word_, .extra_inhabitants = 1};
  if (name == "Executor") return function(Convention::swift);
  if (name == "DefaultActorStorage" || name == "NonDefaultDistributedActorStorage")
    return Layout{.size = std::uint64_t{actor_words} * word_, .alignment = 2 * word_};

  llvm::StringRef rest(name);
  std::uint16_t lanes = 0;
  if (!rest.consume_front("Vec")) return builtin_number(rest);
  if (rest.consumeInteger(10, lanes) || lanes == 0 || !rest.consume_front("x")) return std::nullopt;
  const std::optional<Layout> lane = rest == "Word" ? number_of_bytes(word_) : builtin_number(rest);
  return lane ? std::optional(number_of_bytes(std::bit_ceil(lane->size * lanes))) : std::nullopt;
}

Layout opaque_layout(Figures figures) {
  return {.size = figures.size,
          .alignment = std::bit_ceil(std::clamp(figures.alignment, 1U, 1U << 16U)),
          .extra_inhabitants = figures.extra_inhabitants,
          .may_have_more_spare = figures.size > 0};
}

}  // namespace ivarfit::swift
