#pragma once

#include <span>

#include "driver/inputs/offer.h"
#include "model/target.h"

// Which of the architectures and platforms in the inputs is read.
namespace ivarfit::driver {

/// Of the targets that the request allows, the one that most inputs offer. Then arm64, and iOS, and then
/// the first.
Target choose_target(std::span<const Offer> offers, const TargetRequest& request);

/// The slice for `target`, or null. A slice so damaged that it names no architecture counts.
const binary::Slice* slice_for(const binary::Binary& binary, Target target);

/// How well a slice can stand in for `target` as a superclass; larger is better.
enum class Likeness : std::uint8_t { none, same_word_size, same_system, same_rules, same };
constexpr bool lays_out_alike(Likeness likeness) {
  return likeness == Likeness::same_rules || likeness == Likeness::same;
}
Likeness likeness_of(const binary::Slice& slice, Target target);

}  // namespace ivarfit::driver
