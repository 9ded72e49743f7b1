#include "swift/layout/aggregates.h"

#include <llvm/Support/MathExtras.h>

#include <bit>

#include "swift/layout/limits.h"

namespace ivarfit::swift {
namespace {

constexpr std::uint8_t all_spare = 0xFF;
/// A payload of this many bits can number any count of empty cases.
constexpr std::uint64_t ample_bits = 32;

std::uint32_t bits_to_number(std::uint64_t values) { return values <= 1 ? 0 : std::bit_width(values - 1); }

std::uint32_t bytes_for_tag(std::uint32_t bits) { return bits == 0 ? 0 : std::bit_ceil((bits + 7U) / 8U); }

/// Empty cases share a tag value, and are numbered in the payload's bits.
std::uint64_t tags_for_empty_cases(std::uint64_t cases, std::uint64_t payload_bits) {
  return llvm::divideCeil(cases, std::uint64_t{1} << std::min(payload_bits, ample_bits));
}

/// Records `mask` as the spare bits from `offset` on, past all that are recorded so far.
void append_spare(Layout& layout, std::uint64_t offset, const SpareBits& mask) {
  if (mask.empty()) return;
  if (offset + mask.size() > limits::spare_bytes) {
    layout.may_have_more_spare = true;
    return;
  }
  layout.spare.resize(offset);
  layout.spare.append(mask);
}

void append_tag(EnumLayout& result, std::uint32_t bits) {
  result.tag.bytes = bytes_for_tag(bits);
  if (bits == 0) return;
  result.tag.place = TagPlace::bytes;
  append_spare(result.whole, result.whole.size, unused_high_bits(result.tag.bytes, bits));
  result.whole.size += result.tag.bytes;
}

EnumLayout without_payloads(std::uint64_t cases) {
  EnumLayout result;
  append_tag(result, bits_to_number(cases));
  if (result.tag.bytes == 0) return result;
  result.whole.alignment = result.tag.bytes;
  result.whole.extra_inhabitants = unused_values(result.whole.size * 8, cases);
  return result;
}

EnumLayout with_one_payload(const Layout& payload, std::uint64_t empty_cases) {
  EnumLayout result{.whole = payload};
  if (empty_cases == 0) return result;
  Layout& whole = result.whole;
  whole.spare.clear();
  whole.may_have_more_spare = false;
  if (!payload.is_sized()) return result;
  if (payload.extra_inhabitants >= empty_cases) {
    whole.extra_inhabitants -= empty_cases;
    result.tag.place = TagPlace::unused_values;
    return result;
  }
  whole.extra_inhabitants = 0;
  const std::uint64_t left_over = empty_cases - payload.extra_inhabitants;
  append_tag(result, bits_to_number(1 + tags_for_empty_cases(left_over, payload.size * 8)));
  return result;
}

/// The bits that no payload uses. With `hopeful`, a payload is taken to use none that it is not known to.
SpareBits common_spare_bits(std::span<const Payload> payloads, std::uint64_t area, bool hopeful) {
  SpareBits common(std::min(area, limits::spare_bytes), all_spare);
  for (const Payload& payload : payloads) {
    const Layout& layout = *payload.declared;
    if (hopeful && layout.may_have_more_spare) continue;
    for (std::size_t byte = 0; byte < std::min<std::uint64_t>(layout.size, common.size()); ++byte)
      common[byte] &= byte < layout.spare.size() ? layout.spare[byte] : 0;
  }
  return common;
}

/// The tag takes spare bits from the most significant down.
void take_spare_bits(SpareBits& spare, std::uint64_t count) {
  for (std::size_t byte = spare.size(); byte > 0 && count > 0; --byte) {
    for (; spare[byte - 1] != 0 && count > 0; --count) spare[byte - 1] ^= std::bit_floor(spare[byte - 1]);
  }
}

EnumLayout tagged(Layout area, SpareBits common, std::uint64_t payload_cases, std::uint64_t empty_cases) {
  std::uint64_t spare_count = 0;
  for (const std::uint8_t mask : common) spare_count += std::popcount(mask);
  const std::uint64_t tags = payload_cases + tags_for_empty_cases(empty_cases, (area.size * 8) - spare_count);
  const std::uint32_t bits = bits_to_number(tags);
  const auto in_spare = static_cast<std::uint32_t>(std::min<std::uint64_t>(bits, spare_count));

  EnumLayout result{.whole = std::move(area), .tag = {.place = TagPlace::spare_bits}};
  take_spare_bits(common, in_spare);
  result.whole.spare = std::move(common);
  append_tag(result, bits - in_spare);
  result.whole.extra_inhabitants = unused_values(spare_count + (8 * result.tag.bytes), tags);
  return result;
}

EnumLayout with_several_payloads(std::span<const Payload> payloads, std::uint64_t empty_cases,
                                 bool shares_bits) {
  Layout area;
  for (const Payload& payload : payloads) {
    area.inherit(*payload.layout);
    area.size = std::max(area.size, payload.layout->size);
    area.alignment = std::max(area.alignment, payload.layout->alignment);
  }
  if (!area.is_sized()) return {.whole = std::move(area)};
  if (!shares_bits || !area.loadable) {
    area.may_have_more_spare = false;
    return tagged(std::move(area), {}, payloads.size(), empty_cases);
  }

  const SpareBits known = common_spare_bits(payloads, area.size, false);
  const SpareBits possible = common_spare_bits(payloads, area.size, true);
  const bool untracked = area.may_have_more_spare && area.size > limits::spare_bytes;
  area.may_have_more_spare = untracked || known != possible;
  EnumLayout result = tagged(area, known, payloads.size(), empty_cases);
  result.may_be_smaller = area.may_have_more_spare && result.tag.bytes > 0;
  return result;
}

}  // namespace

std::uint64_t Packer::add(const Layout& field) {
  const std::uint64_t offset = sizing::align_up(whole_.size, field.alignment);
  whole_.inherit(field);
  append_spare(whole_, whole_.size, SpareBits(offset - whole_.size, all_spare));
  append_spare(whole_, offset, field.spare);
  whole_.size = offset + field.size;
  whole_.alignment = std::max(whole_.alignment, field.alignment);
  whole_.extra_inhabitants = std::max(whole_.extra_inhabitants, field.extra_inhabitants);
  return offset;
}

EnumLayout lay_out_enum(std::span<const Payload> payloads, std::uint64_t empty_cases, bool shares_bits) {
  if (payloads.empty()) return without_payloads(empty_cases);
  if (payloads.size() == 1) return with_one_payload(*payloads.front().layout, empty_cases);
  return with_several_payloads(payloads, empty_cases, shares_bits);
}

SpareBits unused_high_bits(std::uint64_t bytes, std::uint32_t used) {
  SpareBits mask(bytes, all_spare);
  std::fill_n(mask.begin(), used / 8, 0);
  if (used % 8 != 0) mask[used / 8] = all_spare << (used % 8);
  return mask;
}

std::uint32_t unused_values(std::uint64_t bits, std::uint64_t used) {
  if (bits >= ample_bits) return most_extra_inhabitants;
  return std::min<std::uint64_t>((std::uint64_t{1} << bits) - used, most_extra_inhabitants);
}

}  // namespace ivarfit::swift
