#include "driver/inputs/offer.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

namespace ivarfit::driver {

binary::Slice slice_of_saved(const SavedReport& saved) {
  const Target target = saved.report.target;
  return {.arch_name = std::string(name_of(target.arch)),
          .arch = target.arch,
          .platform = target.platform,
          .has_classes = true};
}

Offer offer_of(const Input& input) {
  Offer offer;
  for (const binary::Binary& binary : input.binaries)
    offer.insert(offer.end(), binary.slices.begin(), binary.slices.end());
  for (const SavedReport& saved : input.reports) offer.push_back(slice_of_saved(saved));
  const auto has_say = [](const binary::Slice& slice) { return slice.has_classes || slice.fault; };
  if (input.has_source || std::ranges::any_of(offer, &binary::Slice::has_classes))
    std::erase_if(offer, std::not_fn(has_say));
  return offer;
}

std::string list_slices(const Offer& offer, const std::optional<Target>& except) {
  std::vector<std::string> names;
  for (const binary::Slice& slice : offer) {
    const std::string name = slice.description();
    if (!name.empty() && !(except && slice.fits(*except)) && std::ranges::count(names, name) == 0)
      names.push_back(name);
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace ivarfit::driver
