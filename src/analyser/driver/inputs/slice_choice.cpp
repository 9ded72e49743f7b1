#include "driver/inputs/slice_choice.h"

#include <algorithm>
#include <tuple>

namespace ivarfit::driver {
namespace {

/// "ios" for both iOS and its simulator.
std::string_view system_of(Platform platform) {
  return name_of(platform).substr(0, name_of(platform).find('-'));
}

std::optional<Target> allowed_target(const binary::Slice& slice, const TargetRequest& request) {
  if (!slice.arch || request.arch.value_or(*slice.arch) != slice.arch) return std::nullopt;
  if (slice.platform) {
    const bool allowed = !request.platform || request.platform == slice.platform ||
                         request.with_defaults().platform == slice.platform;
    return allowed ? std::optional(Target{*slice.arch, *slice.platform}) : std::nullopt;
  }
  const TargetRequest own{slice.arch, request.platform};
  return own.refusal() ? std::nullopt : std::optional(own.with_defaults());
}

}  // namespace

Target choose_target(std::span<const Offer> offers, const TargetRequest& request) {
  const Target usual = request.with_defaults();
  const auto rank = [&](Target target) {
    const auto count = [&](bool readable) {
      return std::ranges::count_if(offers, [&](const Offer& offer) {
        return std::ranges::any_of(offer, [&](const binary::Slice& slice) {
          return slice.fits(target) && (!readable || !slice.fault);
        });
      });
    };
    const bool usual_arch = target.arch == usual.arch;
    // A damaged arm64 slice is reported, where an obsolete first one is passed over.
    return std::tuple(count(!usual_arch), target == usual, usual_arch,
                      usual_arch && system_of(target.platform) == system_of(usual.platform),
                      usual_arch && !target.is_simulator());
  };

  std::vector<Target> candidates;
  for (const Offer& offer : offers) {
    for (const binary::Slice& slice : offer) {
      const std::optional<Target> target = allowed_target(slice, request);
      if (target && std::ranges::count(candidates, *target) == 0) candidates.push_back(*target);
    }
  }
  return candidates.empty() ? usual : *std::ranges::max_element(candidates, {}, rank);
}

const binary::Slice* slice_for(const binary::Binary& binary, Target target) {
  const binary::Slice* chosen = nullptr;
  for (const binary::Slice& slice : binary.slices) {
    if (!slice.fits(target) && !slice.arch_name.empty()) continue;
    // armv7s and x86_64h serve only where there is no plain armv7 or x86_64.
    if (chosen == nullptr ||
        (slice.arch_name == name_of(target.arch) && chosen->arch_name != slice.arch_name))
      chosen = &slice;
  }
  return chosen;
}

Likeness likeness_of(const binary::Slice& slice, Target target) {
  if (slice.fits(target) || slice.arch_name.empty()) return Likeness::same;
  if (!slice.arch || Target{*slice.arch}.word_size() != target.word_size()) return Likeness::none;
  if (system_of(slice.platform.value_or(target.platform)) != system_of(target.platform))
    return Likeness::same_word_size;
  const bool both_arm64 = is_arm64(*slice.arch) && is_arm64(target.arch);
  return both_arm64 || slice.arch == target.arch ? Likeness::same_rules : Likeness::same_system;
}

}  // namespace ivarfit::driver
