#include <gmock/gmock.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <string>
#include <vector>

#include "layout/chains.h"
#include "layout/rules/swift.h"
#include "support/error.h"
#include "support/process.h"
#include "swift/describe/describe.h"
#include "swift/layout/engine.h"
#include "swift/source/reader.h"
#include "swift/syntax/parser.h"
#include "swift/system/tables.h"

namespace ivarfit::swift {
namespace {

Report laid_out(std::string text, Target target = {}, const std::vector<std::string>& instances = {}) {
  Universe universe;
  Report report{.target = target};
  source::Sources sources;
  sources.files.push_back(
      {.syntax = syntax::parse_file("a.swift", std::move(text), {}), .display_path = "a.swift"});
  source::declare(sources, universe, report);
  add_swift_types(universe, report, instances);
  resolve_chains(report);
  return report;
}

const Type& laid_out_type(const Report& report, std::string_view name) {
  const auto found =
      std::ranges::find(report.types, name, [](const Type& type) { return std::string_view(type.name); });
  if (found == report.types.end()) throw Error("{} is not listed", name);
  return *found;
}

/// As scripts/compare-with-swift saves them. The compiler may give an empty field any offset.
std::string answer_for(const Type& type, llvm::ArrayRef<llvm::StringRef> expected) {
  std::vector<std::string> words{type.name.str(), std::to_string(type.resolved.unaligned_size.value_or(0))};
  if (!type.is_class()) {
    words.push_back(std::to_string(type.as_value.alignment));
    words.push_back(std::to_string(type.as_value.extra_inhabitants));
  }
  for (const Field& field : type.fields) {
    if (type.kind == Kind::swift_enum || words.size() >= expected.size()) break;
    words.push_back(field.size == 0 ? expected[words.size()].str() : std::to_string(type.offset_of(field)));
  }
  return llvm::join(words, " ");
}

TEST(SwiftLayout, AgreesWithTheCompilerOnRandomTypes) {
  const std::string start = IVARFIT_SOURCE_DIR "/tests/cases/swift/random.";
  for (const Target target : {Target{}, Target{Arch::x86_64, Platform::macos}}) {
    const Report report = laid_out(test::read_file(start + "swift"), target);
    const std::string answers = test::read_file(fmt::format("{}{}.txt", start, name_of(target.arch)));
    ASSERT_EQ(std::ranges::count(answers, '\n'), 250);
    for (const llvm::StringRef line : llvm::split(llvm::StringRef(answers).trim(), '\n')) {
      llvm::SmallVector<llvm::StringRef> words;
      line.split(words, ' ');
      const Type& type = laid_out_type(report, words.front());
      EXPECT_EQ(answer_for(type, words), line.str());
      EXPECT_EQ(type.certainty(), Certainty::exact) << line.str();
    }
  }
}

TEST(SwiftLayout, SystemTypesHaveTheirMeasuredFigures) {
  struct Row {
    std::string_view type;
    Figures figures;
    Target target{};
    Certainty certainty = Certainty::exact;
  };
  constexpr std::uint32_t most = most_extra_inhabitants;
  for (const Row& row :
       std::vector<Row>{{"Int??", {10, 8, 0}},
                        {"Int.Type?", {1, 1, 0}},
                        {"Range<Int.Type?>", {16, 8, most - 1}},
                        {"Data", {16, 8, 12}},
                        {"Data", {16, 8, 252}, {Arch::x86_64, Platform::macos}},
                        {"Substring", {32, 8, most}},
                        {"AnyHashable", {40, 8, most}},
                        {"SIMD3<Int>", {32, 16, 0}},
                        {"CGRect?", {33, 8, 0}},
                        {"UIView.ContentMode", {8, 8, 0}},
                        {"State<Bool>", {16, 8, most - 1}},
                        {"Binding<Bool>", {17, 8, most}},
                        {"Environment<String>", {17, 8, 254}},
                        {"StateObject<NSObject>", {17, 8, 254}},
                        {"FocusState<String>", {40, 8, most}},
                        {"IndexPath", {17, 8, 252}, {}, Certainty::assumed},
                        {"URL", {8, 8, most}, {.os_version = 17}, Certainty::assumed},
                        {"URL", {24, 8, most}, {Arch::arm64, Platform::macos, 15}, Certainty::assumed},
                        {"URL", {16, 8, most}, {}, Certainty::assumed}}) {
    const Report report =
        laid_out(fmt::format("import SwiftUI\nimport UIKit\nstruct S {{ var a: {} }}", row.type), row.target);
    const Type& type = laid_out_type(report, "S");
    const Figures figures{type.compiled.instance_size, type.as_value.alignment,
                          type.as_value.extra_inhabitants};
    EXPECT_EQ(figures, row.figures) << row.type;
    EXPECT_EQ(type.certainty(), row.certainty) << row.type;
  }
}

TEST(SwiftLayout, EveryRowOfTheTablesCanBeRead) {
  TypePool types;
  SystemTypes system(types, {});
  for (const std::string& name : tables::all_names()) {
    const auto failure = failure_of([&] { EXPECT_NE(system.find(name), nullptr) << name; });
    EXPECT_EQ(failure, std::nullopt) << name;
  }
}

TEST(SwiftLayout, GenericTypesSayWhatTheyDependOnAndTakeArguments) {
  const std::string text =
      "struct Box<T, U> { var flag: Bool; var value: T; var others: [U] }\n"
      "struct List<T> { var items: [T] }\n"
      "class Store<T> { var latest: T? }\n"
      "class Counter: Store<Int> { var flag = false }\n"
      "actor Cache { var count = 0 }";
  const Report report = laid_out(text, {}, {"Box<Int?, String>"});
  EXPECT_EQ(laid_out_type(report, "Box").swift.depends_on, std::vector<Atom>{"T"});
  EXPECT_EQ(laid_out_type(report, "List").resolved.unaligned_size, 8);
  EXPECT_EQ(laid_out_type(report, "Counter").resolved.unaligned_size, 26);
  EXPECT_EQ(laid_out_type(report, "Cache").resolved.unaligned_size, 120);
  const Type& box = laid_out_type(report, "Box<Int?, String>");
  EXPECT_EQ(box.resolved.unaligned_size, 32);
  EXPECT_EQ(box_malloc_size(box, report), 48);
  for (const std::string bad : {"Box<Int>", "Box<Int, Missing>", "Box<Int, "})
    EXPECT_THROW(laid_out(text, {}, {bad}), Error) << bad;
}

TEST(SwiftLayout, ACycleOrALimitCostsOnlyTheTypesThatHoldIt) {
  std::string text =
      "struct Loop { var first: Int; var next: Loop? }\n"
      "struct Grows<T> { var next: Grows<[T]>? }\n"
      "struct Endless { var a: Grows<Int> }\n"
      "class Egg: Hen {}\nclass Hen: Egg {}\n"
      "struct Deep0 { var a: Int }\nstruct Wide0 { var a: Int }\n";
  for (int level = 1; level <= 300; ++level)
    text += fmt::format("struct Deep{} {{ var a: Deep{} }}\n", level, level - 1);
  for (int level = 1; level <= 70; ++level)
    text += fmt::format("struct Wide{} {{ var a, b: Wide{} }}\n", level, level - 1);
  const Report report = laid_out(text);
  for (const char* name : {"Loop", "Endless", "Egg", "Deep300", "Wide70"})
    EXPECT_EQ(laid_out_type(report, name).certainty(), Certainty::unknown) << name;
  EXPECT_EQ(laid_out_type(report, "Loop").compiled.instance_size, 8);
  EXPECT_EQ(laid_out_type(report, "Deep200").resolved.unaligned_size, 8);
  EXPECT_EQ(laid_out_type(report, "Wide10").resolved.unaligned_size, 8192);
}

TEST(SwiftLayout, SpareBitsThatAreNotKnownMakeAnEnumAssumed) {
  const Report report = laid_out(
      "import SwiftUI\nenum Hidden { case a(Text), b(Text) }\nenum Plain { case a(CGRect), b(CGPoint) }");
  EXPECT_EQ(laid_out_type(report, "Hidden").certainty(), Certainty::assumed);
  EXPECT_EQ(laid_out_type(report, "Plain").certainty(), Certainty::exact);
}

}  // namespace
}  // namespace ivarfit::swift
