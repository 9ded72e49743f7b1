#include "swift/demangle/demangle.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>

#include <initializer_list>
#include <regex>
#include <string>
#include <utility>

#include "support/error.h"
#include "support/process.h"
#include "support/swift_modules.h"
#include "swift/types/spelling.h"

namespace ivarfit::swift {
namespace {

using Demanglings = std::initializer_list<std::pair<std::string, std::string>>;

std::string repeat_mangling(std::string_view part, std::size_t count) {
  std::string text;
  while (count-- != 0) text += part;
  return text;
}

TEST(Demangle, AgreesWithSwiftsOwnDemangler) {
  // The two put brackets, spaces and `any` in different places.
  const auto bare = [layout = std::regex(R"(\bany |[() ])")](const std::string& text) {
    return std::regex_replace(text, layout, "");
  };
  const std::string answers = test::read_file(IVARFIT_SOURCE_DIR "/tests/cases/swift/demangled.tsv");
  TypePool types;
  unsigned count = 0;
  for (const llvm::StringRef line : llvm::split(answers, '\n')) {
    if (line.empty() || line.starts_with("#")) continue;
    const auto [mangled, answer] = line.split('\t');
    EXPECT_EQ(bare(spelling_of(test::with_modules(demangle_type(mangled, types), types))), bare(answer.str()))
        << mangled.str();
    ++count;
  }
  EXPECT_GT(count, 50U);
}

TEST(Demangle, TypesReadAsPeopleWriteThem) {
  TypePool types;
  for (const auto& [mangled, spelling] : Demanglings{
           {"SDySSypGSg", "[String: Any]?"},
           {"SDyS2SG", "[String: String]"},
           {"yycSg", "(() -> Void)?"},
           {"SbSS_SitYaKc", "(String, Int) async throws -> Bool"},
           {"yy4Shop1EOYKc", "() throws(E) -> Void"},
           {"ySi_Sit_tc", "((Int, Int)) -> Void"},
           {"ySizYbScMYcc", "@MainActor @Sendable (inout Int) -> Void"},
           {"Si1x_Sd1yt", "(x: Int, y: Double)"},
           {"4Shop3BoxV_ACt", "(Box, Box)"},
           {"4Shop5OuterV5InnerVySi_SSG", "Outer<Int>.Inner<String>"},
           {"s11InlineArrayVy$3_SiG", "InlineArray<4, Int>"},
           {"yXlXp", "AnyObject.Type"},
       }) {
    EXPECT_EQ(spelling_of(demangle_type(mangled, types)), spelling);
  }
}

TEST(Demangle, KeepsWhatSpellingLeavesOut) {
  TypePool types;
  const TypeRef view = types.nominal({"__C.UIView", DeclKind::class_type});
  EXPECT_EQ(demangle_type("So6UIViewCSgXw", types), types.owned(Ownership::weak, types.optional(view)));
  EXPECT_EQ(demangle_type("So6UIViewCXo", types), types.owned(Ownership::unowned, view));
  EXPECT_EQ(demangle_type("So6UIViewCXu", types), types.owned(Ownership::unmanaged, view));
  EXPECT_EQ(demangle_type("ypm", types), types.protocol_metatype(types.existential({})));
  EXPECT_EQ(demangle_type("ypXp", types), types.metatype(types.existential({})));
}

TEST(Demangle, ADistanceMayHoldZeroBytesAndItsReferentMayBeRepeated) {
  struct Offsets : NameSurroundings {
    explicit Offsets(TypePool& pool) : types(pool) {}
    TypeRef follow(Symbolic /*kind*/, std::size_t offset) override {
      return types.nominal({"Shop.At" + std::to_string(offset)});
    }
    TypePool& types;
  };
  using namespace std::string_view_literals;
  TypePool types;
  EXPECT_EQ(spelling_of(demangle_type("\1\0\0\0\0_\2\0\0\0\0AAt\0Si"sv, types, Offsets(types))),
            "(At1, At7, At1)");
}

TEST(Demangle, SymbolsNameTheirTypes) {
  TypePool types;
  for (const auto& [symbol, name] :
       Demanglings{{"_$s8Dispatch0A13WorkItemFlagsVMn", "Dispatch.DispatchWorkItemFlags"},
                   {"_$s4Shop5OuterV5InnerCN", "Shop.Outer.Inner"},
                   {"_$sSS10FoundationE8EncodingVMn", "Foundation.String.Encoding"},
                   {"_$ss5ErrorMp", "Swift.Error"},
                   {"_$sSHMp", "Swift.Hashable"}}) {
    EXPECT_EQ(demangle_symbol(symbol, types)->name.str(), name);
  }
  EXPECT_EQ(demangle_symbol("_malloc", types), nullptr);
}

TEST(Demangle, RefusesWithTheCause) {
  TypePool types;
  for (const auto& [mangled, cause] : Demanglings{
           {"", "at byte 0"},
           {"SaySi", "at byte 5"},
           {"9Cut", "at byte 1"},
           {"AZ", "at byte 2"},
           {"003zzzV", "cannot be read"},
           {"\1abcd", "refers to something outside"},
           {"Si" + repeat_mangling("Sg", 200), "nested in it past the limit of 128"},
           {"S999999999i", "expands past the limit"},
           {"1a" + repeat_mangling("1aV", 5000), "expands past the limit"},
           {"Si_" + repeat_mangling("Si", 10'000) + "t", "longer than the limit of 16384 bytes"},
       }) {
    const std::string& name = mangled;
    EXPECT_THAT(failure_of([&] { demangle_type(name, types); }).value_or("accepted"),
                testing::HasSubstr(cause));
  }
}

}  // namespace
}  // namespace ivarfit::swift
