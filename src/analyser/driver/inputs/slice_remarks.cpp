#include "driver/inputs/slice_remarks.h"

#include <algorithm>
#include <map>

#include "driver/inputs/slice_choice.h"
#include "model/os_version.h"
#include "support/wording.h"

namespace ivarfit::driver {
namespace {

/// An .xcframework has one binary for each platform, and is as one fat file.
std::string product_of(const std::string& path) {
  constexpr std::string_view bundle = ".xcframework/";
  const std::size_t end = path.find(bundle);
  return end == std::string::npos ? path : path.substr(0, end + bundle.size() - 1);
}

/// The binaries with classes, and the saved reports, that have nothing for `target`.
std::vector<std::string> products_without(const Input& input, Target target) {
  std::map<std::string, bool> fits;
  for (const binary::Binary& binary : input.binaries) {
    if (std::ranges::any_of(binary.slices, &binary::Slice::has_classes))
      fits[product_of(binary.path)] |= slice_for(binary, target) != nullptr;
  }
  for (const SavedReport& saved : input.reports)
    fits[saved.path] = is_same_machine(saved.report.target, target);
  std::vector<std::string> products;
  for (const auto& [product, has_slice] : fits) {
    if (!has_slice) products.push_back(product);
  }
  return products;
}

bool is_lone_dsym(const Input& input, const binary::Slice& slice) {
  return input.binaries.size() == 1 && input.binaries.front().path.find(".dSYM") != std::string::npos &&
         slice.is_linked && slice.has_dwarf && !slice.has_classes;
}

std::vector<binary::Slice> slices_read(const Input& input, Target target) {
  std::vector<binary::Slice> slices;
  for (const binary::Binary& binary : input.binaries) {
    if (const binary::Slice* slice = slice_for(binary, target)) slices.push_back(*slice);
  }
  return slices;
}

bool holds_types(const binary::Slice& slice) { return slice.has_classes || slice.has_dwarf || slice.fault; }

}  // namespace

Remark no_slice_problem(const Input& input, Target target, const TargetRequest& request) {
  const Offer offer = offer_of(input);
  std::string wanted = target.description();
  if (request.arch && !request.platform && std::ranges::count(offer, request.arch, &binary::Slice::arch) == 0)
    wanted = name_of(*request.arch);
  if (request.platform && !request.arch &&
      std::ranges::count(offer, request.platform, &binary::Slice::platform) == 0)
    wanted = name_of(*request.platform);
  return {codes::unreadable_input,
          input.binaries.empty()
              ? fmt::format("{}: it was saved for {}, not for {}", input.path, list_slices(offer), wanted)
              : fmt::format("{}: it has no slice for {}, only {}", input.path, wanted, list_slices(offer))};
}

void remark_on_slices(Input& input, Target target, const TargetRequest& request) {
  const auto note = [&input](Code code, std::string_view text) {
    input.notes.push_back({code, fmt::format("{}: {}", input.path, text)});
  };
  const std::vector<binary::Slice> read = slices_read(input, target);
  if (std::ranges::any_of(read, &binary::Slice::is_elf)) {
    note(codes::slice_choice,
         "layouts from ELF follow that system's rules; malloc sizes are those of " + target.description());
  } else if (!read.empty() && is_lone_dsym(input, read.front())) {
    note(codes::slice_choice, "a dSYM gives C and C++ records; for classes, pass its binary too");
  }

  const Offer offer = offer_of(input);
  const bool is_offered = std::ranges::any_of(
      offer, [&](const binary::Slice& slice) { return slice.fits(target) || slice.arch_name.empty(); });
  if (!is_offered && !offer.empty() && !input.has_source)
    return input.problems.push_back(no_slice_problem(input, target, request));

  if (const std::string others = list_slices(offer, target); is_offered && !others.empty())
    note(codes::slice_choice,
         fmt::format("read {}; --arch and --platform can choose {}", target.description(), others));
  if (const std::vector<std::string> skipped = products_without(input, target); !skipped.empty()) {
    input.notes.push_back({codes::input_skipped, fmt::format("passed over {}: no slice for {}",
                                                             first_of_many(skipped.front(), skipped.size()),
                                                             target.description())});
  }
  if (!input.has_source && input.reports.empty() && !read.empty() && std::ranges::none_of(read, holds_types))
    note(codes::no_types, "it holds no classes and no DWARF");
}

}  // namespace ivarfit::driver
