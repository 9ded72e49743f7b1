#include "driver/inputs/compiled_inputs.h"

#include <fmt/core.h>
#include <llvm/Support/Regex.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "binary/reader.h"
#include "driver/inputs/slice_choice.h"
#include "driver/inputs/slice_remarks.h"
#include "project/source_files.h"

namespace ivarfit::driver {
namespace {

using Purpose = binary::Reader::Purpose;

bool is_vendored_or_fixture(const std::string& path) {
  return llvm::Regex(
             "(^|/)(pods|carthage|node_modules|vendor(ed|s)?|third[-_ "
             "]?party|externals?|[^/]*(tests|fixtures|testdata))(/|$)",
             llvm::Regex::IgnoreCase)
      .match(display_path(real_path(path)));
}

/// The slice that is most like the target. Absent if all are too damaged to name an architecture.
std::optional<binary::Slice> nearest_slice(Offer offer, Target target) {
  std::erase_if(offer, [](const binary::Slice& slice) { return slice.arch_name.empty(); });
  if (offer.empty()) return std::nullopt;
  return std::ranges::max(offer, {}, [&](const binary::Slice& slice) { return likeness_of(slice, target); });
}

class CompiledReader {
 public:
  CompiledReader(Target target, const TargetRequest& request, swift::Universe& universe)
      : report_{.target = target}, request_(request), binaries_(universe) {}

  /// Only what was built for the target is listed.
  void read_listed(Input& input) {
    remark_on_slices(input, report_.target, request_);
    for (const binary::Binary& binary : input.binaries) {
      if (const binary::Slice* slice = slice_for(binary, report_.target))
        binaries_.read(binary, *slice, Purpose::listing);
    }
    for (SavedReport& saved : input.reports) {
      if (is_same_machine(saved.report.target, report_.target)) add_saved(saved, Purpose::listing);
    }
    take_messages(input);
  }

  /// A simulator runtime is the only place to get UIKit from, so here the nearest slice is good enough.
  void read_superclasses(Input& input) {
    const std::optional<binary::Slice> nearest = nearest_slice(offer_of(input), report_.target);
    const Likeness level = nearest ? likeness_of(*nearest, report_.target) : Likeness::same;
    if (level != Likeness::none) {
      read_alike(input, level, nearest ? nearest->description() : "");
    } else if (!input.has_source) {
      input.problems.push_back(no_slice_problem(input, report_.target, request_));
    }
    take_messages(input);
  }

  Report finish() {
    report_.absorb(binaries_.finish());
    return std::move(report_);
  }

 private:
  /// Reads what is as like the target as `level`, and was built for `origin`.
  void read_alike(Input& input, Likeness level, const std::string& origin) {
    const std::string wanted = report_.target.description();
    if (level != Likeness::same) {
      input.notes.push_back(
          {codes::slice_choice,
           fmt::format("{}: superclasses are as in {}, and may differ in {}", input.path, origin, wanted)});
    }
    std::optional<Doubt> doubt;
    if (!lays_out_alike(level))
      doubt = {Certainty::assumed, codes::other_slice, "it was read from " + origin,
               "pass --with binaries for " + wanted};
    const auto likeness = [&](const binary::Slice& slice) { return likeness_of(slice, report_.target); };
    for (const binary::Binary& binary : input.binaries) {
      const auto slice = std::ranges::max_element(binary.slices, {}, likeness);
      if (slice != binary.slices.end() && (likeness(*slice) >= level || lays_out_alike(likeness(*slice))))
        binaries_.read(binary, *slice, Purpose::superclasses, doubt);
    }
    for (SavedReport& saved : input.reports) {
      if (likeness(slice_of_saved(saved)) < level) continue;
      for (Type& type : saved.report.types) {
        if (doubt) type.add_doubt(*doubt);
      }
      add_saved(saved, Purpose::superclasses);
    }
  }

  void add_saved(SavedReport& saved, Purpose purpose) {
    Report& old = saved.report;
    if (purpose == Purpose::superclasses) {
      for (Type& type : old.types) type.listed = false;
      old.inactive.clear();
      old.notes.clear();
    } else if (!std::exchange(has_allocator_, true)) {
      report_.allocator = old.allocator;
      report_.target.os_version = old.target.os_version;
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

std::optional<Target> target_of_compiled(const std::vector<Input>& listed, const TargetRequest& request) {
  const auto is_project = [](const Input& input) { return input.has_source && !input.has_only_headers; };
  const bool has_project = std::ranges::any_of(listed, is_project);
  std::vector<Offer> offers;
  for (const Input& input : listed) {
    if (is_project(input) || (has_project && is_vendored_or_fixture(input.path))) continue;
    if (Offer offer = offer_of(input); !offer.empty()) offers.push_back(std::move(offer));
  }
  return offers.empty() ? std::nullopt : std::optional(choose_target(offers, request));
}

Report read_compiled(std::vector<Input> listed, std::vector<Input> with, Target target,
                     const TargetRequest& request, swift::Universe& universe) {
  CompiledReader reader(target, request, universe);
  for (Input& input : listed) reader.read_listed(input);
  for (Input& input : with) reader.read_superclasses(input);
  return reader.finish();
}

}  // namespace ivarfit::driver
