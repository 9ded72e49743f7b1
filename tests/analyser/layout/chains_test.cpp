#include "layout/chains.h"

#include <gtest/gtest.h>

#include "layout/cost.h"
#include "layout/placement.h"
#include "layout/spans.h"

namespace ivarfit {
namespace {

/// A class with an ivar of each size, compiled with only an isa in sight.
Type compiled_class(Atom name, Atom superclass, std::initializer_list<std::uint32_t> sizes,
                    Atom image = "App") {
  Type type{.name = name,
            .kind = Kind::objc_class,
            .image = image,
            .compiled = {.visible_base = 8},
            .as_class = {superclass}};
  for (const std::uint32_t size : sizes)
    type.fields.push_back({.name = "ivar", .size = size, .alignment = size});
  lay_out(type, {});
  return type;
}

Report resolved(std::vector<Type> types, decltype(Report::bases) bases = {}) {
  Report report{.types = std::move(types), .bases = std::move(bases)};
  resolve_chains(report);
  return report;
}

TEST(Chains, SlideLeavesAHoleAndSaysWhatItCost) {
  const Report report = resolved({compiled_class("A", "B", {1, 8}), compiled_class("B", "NSObject", {1})});
  const Type& type = report.types[0];
  EXPECT_EQ(type.resolved.slide, 8);
  EXPECT_EQ(bytes_lost_to_slide(type, report.target), 8);
  const Cost cost = *cost_of(type, report);
  EXPECT_EQ(std::tuple(cost.inherited, cost.fields, cost.holes, cost.tail_padding, cost.slack),
            std::tuple(9, 9, 14, 0, 0));

  std::uint64_t end = 0;
  for (const Span& span : spans_of(type, report)) {
    EXPECT_EQ(span.offset, end);
    end += span.size;
  }
  EXPECT_EQ(end, cost.malloc_size);
}

TEST(Chains, UnknownBaseGivesOwnBytesUntilItsSizeIsSupplied) {
  const std::vector types{compiled_class("Cell", "UIView", {8, 1}), compiled_class("Fancy", "Cell", {4})};
  const Report bare = resolved(types);
  EXPECT_EQ(bare.types[1].resolved.unknown_base, "UIView");
  EXPECT_EQ(bare.types[1].resolved.bytes_over_base, 16);
  EXPECT_EQ(bare.types[1].certainty(), Certainty::exact);
  EXPECT_FALSE(cost_of(bare.types[1], bare));
  EXPECT_EQ(resolved(types, {{"UIView", 480}}).types[1].resolved.unaligned_size, 496);
}

TEST(Chains, DoubtPassesDown) {
  for (const Certainty level : {Certainty::assumed, Certainty::unknown}) {
    std::vector types{compiled_class("A", "NSObject", {8}), compiled_class("B", "A", {8}),
                      compiled_class("C", "B", {8})};
    types[0].doubts.push_back({level, codes::compile_error, "why", "remedy"});
    const Report report = resolved(types);
    EXPECT_EQ(report.types[2].certainty(), level);
    EXPECT_EQ(report.types[2].all_doubts().at(0).remedy, "remedy");
    EXPECT_EQ(report.types[2].resolved.unaligned_size.has_value(), level == Certainty::assumed);
  }
}

TEST(Chains, NamesakesInOtherTargetsStayApart) {
  const Report report = resolved({compiled_class("Base", "NSObject", {8}, "app/Base.m"),
                                  compiled_class("Base", "NSObject", {8, 8}, "widget/Base.m"),
                                  compiled_class("Sub", "Base", {8}, "widget/Sub.m"),
                                  compiled_class("Odd", "Base", {8}, "tool/Odd.m")});
  EXPECT_EQ(report.types[2].resolved.unaligned_size, 32);
  EXPECT_EQ(report.types[2].certainty(), Certainty::exact);
  EXPECT_EQ(report.types[3].certainty(), Certainty::assumed);
}

TEST(Chains, CycleIsUnknown) {
  const Report report = resolved({compiled_class("A", "B", {8}), compiled_class("B", "A", {8})});
  for (const Type& type : report.types) EXPECT_EQ(type.certainty(), Certainty::unknown);
}

}  // namespace
}  // namespace ivarfit
