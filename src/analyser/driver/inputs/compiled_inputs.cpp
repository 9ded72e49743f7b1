#include "driver/inputs/compiled_inputs.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>

#include "binary/reader.h"
#include "driver/inputs/slice_choice.h"
#include "support/wording.h"

namespace ivarfit::driver {
namespace {

using Purpose = binary::Reader::Purpose;

binary::Slice slice_of_saved(const SavedReport& saved) {
  const Target target = saved.report.target;
  return {.arch_name = std::string(name_of(target.arch)),
          .arch = target.arch,
          .platform = target.platform,
          .has_classes = true};
}

/// A build tool or a dSYM that lies among other things has no say in the target.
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

std::string list_slices(const Offer& offer, const std::optional<Target>& except = std::nullopt) {
  std::vector<std::string> names;
  for (const binary::Slice& slice : offer) {
    const std::string name = slice.description();
    if (!name.empty() && !(except && slice.fits(*except)) && std::ranges::count(names, name) == 0)
      names.push_back(name);
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

/// An .xcframework has one binary for each platform, and is as one fat file.
std::string product_of(const std::string& path) {
  constexpr std::string_view bundle = ".xcframework/";
  const std::size_t end = path.find(bundle);
  return end == std::string::npos ? path : path.substr(0, end + bundle.size() - 1);
}

class CompiledReader {
 public:
  CompiledReader(Target target, const TargetRequest& request)
      : report_{.target = target}, request_(request) {}

  void read_listed(Input& input) {
    const Offer offer = offer_of(input);
    std::map<std::string, bool> products;
    bool read_any = false;
    bool held_any = input.has_source || !input.reports.empty();
    for (const binary::Binary& binary : input.binaries) {
      const binary::Slice* slice = slice_for(binary, report_.target);
      if (std::ranges::any_of(binary.slices, &binary::Slice::has_classes))
        products[product_of(binary.path)] |= slice != nullptr;
      if (slice == nullptr) continue;
      binaries_.read(binary, *slice, Purpose::listing);
      read_any = true;
      held_any |= slice->has_classes || slice->has_dwarf || slice->fault;
      note_origin(input, binary, *slice);
    }
    for (SavedReport& saved : input.reports) {
      const bool fits = products[saved.path] = saved.report.target == report_.target;
      if (fits) add_saved(saved, Purpose::listing);
      read_any |= fits;
    }
    const bool offered = std::ranges::any_of(offer, [&](const binary::Slice& slice) {
      return slice.fits(report_.target) || slice.arch_name.empty();
    });
    if (!offered && !offer.empty() && !input.has_source) {
      refuse(input, offer);
    } else {
      note_choice(input, offer, products, offered);
      if (read_any && !held_any)
        input.notes.push_back(
            {codes::no_types, fmt::format("{}: it holds no classes and no DWARF", input.path)});
    }
    take_messages(input);
  }

  /// A simulator runtime is the only place to get UIKit from, so the nearest slice serves.
  void read_superclasses(Input& input) {
    const Offer offer = offer_of(input);
    const auto likeness = [&](const binary::Slice& slice) { return likeness_of(slice, report_.target); };
    const auto named_likeness = [&](const binary::Slice& slice) {
      return slice.arch_name.empty() ? Likeness::none : likeness(slice);
    };
    const auto best = std::ranges::max_element(offer, {}, named_likeness);
    const Likeness level = best == offer.end() || best->arch_name.empty() ? Likeness::same : likeness(*best);
    if (level == Likeness::none) {
      if (!input.has_source) refuse(input, offer);
      return take_messages(input);
    }
    if (level != Likeness::same) {
      input.notes.push_back(
          {codes::slice_choice, fmt::format("{}: superclasses are as in {}, and may differ in {}", input.path,
                                            best->description(), report_.target.description())});
    }
    const auto add_doubt = [&](std::span<Type> types) {
      if (level >= Likeness::same_rules) return;
      for (Type& type : types) {
        type.add_doubt({Certainty::assumed, codes::other_slice,
                        fmt::format("it was read from {}", best->description()),
                        fmt::format("pass --with binaries for {}", report_.target.description())});
      }
    };
    for (const binary::Binary& binary : input.binaries) {
      const auto slice = std::ranges::max_element(binary.slices, {}, likeness);
      if (slice != binary.slices.end() && likeness(*slice) >= std::min(level, Likeness::same_rules))
        add_doubt(binaries_.read(binary, *slice, Purpose::superclasses));
    }
    for (SavedReport& saved : input.reports) {
      if (likeness(slice_of_saved(saved)) < level) continue;
      add_doubt(saved.report.types);
      add_saved(saved, Purpose::superclasses);
    }
    take_messages(input);
  }

  Report finish() {
    report_.absorb(binaries_.finish());
    return std::move(report_);
  }

 private:
  void refuse(Input& input, const Offer& offer) const {
    std::string wanted = report_.target.description();
    if (request_.arch && !request_.platform &&
        std::ranges::count(offer, request_.arch, &binary::Slice::arch) == 0)
      wanted = name_of(*request_.arch);
    if (request_.platform && !request_.arch &&
        std::ranges::count(offer, request_.platform, &binary::Slice::platform) == 0)
      wanted = name_of(*request_.platform);
    input.problems.push_back(
        {codes::unreadable_input,
         input.binaries.empty()
             ? fmt::format("{}: it was saved for {}, not for {}", input.path, list_slices(offer), wanted)
             : fmt::format("{}: it has no slice for {}, only {}", input.path, wanted, list_slices(offer))});
  }

  void note_choice(Input& input, const Offer& offer, const std::map<std::string, bool>& products,
                   bool offered) const {
    const std::string others = list_slices(offer, report_.target);
    if (offered && !others.empty()) {
      input.notes.push_back(
          {codes::slice_choice, fmt::format("{}: read {}; --arch and --platform can choose {}", input.path,
                                            report_.target.description(), others)});
    }
    std::vector<std::string_view> skipped;
    for (const auto& [product, was_read] : products) {
      if (!was_read) skipped.push_back(product);
    }
    if (skipped.empty()) return;
    input.notes.push_back({codes::input_skipped, fmt::format("passed over {}: no slice for {}",
                                                             first_of_many(skipped.front(), skipped.size()),
                                                             report_.target.description())});
  }

  void note_origin(Input& input, const binary::Binary& binary, const binary::Slice& slice) const {
    std::string note;
    if (slice.is_elf) {
      note = fmt::format("{}: layouts from ELF follow that system's rules; malloc sizes are those of {}",
                         input.path, report_.target.description());
    } else if (slice.is_linked && slice.has_dwarf && !slice.has_classes && input.binaries.size() == 1 &&
               binary.path.find(".dSYM") != std::string::npos) {
      note = fmt::format("{}: a dSYM gives C and C++ records; for classes, pass its binary too", input.path);
    }
    if (!note.empty() && std::ranges::count(input.notes, note, &Remark::text) == 0)
      input.notes.push_back({codes::slice_choice, note});
  }

  void add_saved(SavedReport& saved, Purpose purpose) {
    Report& old = saved.report;
    if (purpose == Purpose::superclasses) {
      for (Type& type : old.types) type.listed = false;
      old.inactive.clear();
      old.notes.clear();
    } else if (!std::exchange(has_allocator_, true)) {
      report_.allocator = old.allocator;
    }
    // They failed the run that saved it, not this one.
    for (const Remark& problem : std::exchange(old.problems, {}))
      old.notes.push_back(
          {codes::saved_without, fmt::format("{} was saved without: {}", saved.path, problem.text)});
    report_.absorb(std::move(old));
  }

  void take_messages(Input& input) {
    report_.absorb({.notes = std::move(input.notes), .problems = std::move(input.problems)});
  }

  Report report_;
  TargetRequest request_;
  binary::Reader binaries_;
  bool has_allocator_ = false;
};

}  // namespace

Report read_compiled(std::vector<Input> listed, std::vector<Input> with, const TargetRequest& request) {
  std::vector<Offer> offers(listed.size());
  std::ranges::transform(listed, offers.begin(), offer_of);
  CompiledReader reader(choose_target(offers, request), request);
  for (Input& input : listed) reader.read_listed(input);
  for (Input& input : with) reader.read_superclasses(input);
  return reader.finish();
}

}  // namespace ivarfit::driver
