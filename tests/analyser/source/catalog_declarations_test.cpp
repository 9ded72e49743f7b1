#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "analyser/source/reading.h"
#include "catalog/catalog.h"
#include "source/reader.h"

// Every fact of the catalog, read as a user's source would meet it.
namespace ivarfit::test {
namespace {

Report read_text_for(Target target, Language language, std::string text) {
  return source::Reader(target, {.language = language}, {}, {}).read_snippet(std::move(text)).report;
}

std::string spelling_in_c(std::string_view name, const catalog::ValueType& type) {
  if (type.has_typedef) return std::string(name);
  const bool is_record = type.kind == catalog::ValueKind::structure;
  return fmt::format("{} {}",
                     is_record                                     ? "struct"
                     : type.kind == catalog::ValueKind::union_type ? "union"
                                                                   : "enum",
                     name);
}

TEST(CatalogFromSource, NearlyEveryValueTypeIsExactAndNoneIsWrong) {
  const std::vector<std::pair<Target, Language>> settings{{{}, Language::objc},
                                                          {{Arch::x86_64, Platform::macos}, Language::objcxx},
                                                          {{Arch::arm64_32, Platform::watchos}, Language::c}};
  for (const auto& [target, language] : settings) {
    SCOPED_TRACE(target.description());
    std::map<std::string, catalog::ValueType> expected;
    std::string text;
    for (const std::string_view name : catalog::value_names()) {
      const std::optional<catalog::ValueType> type = catalog::find_value(name, target);
      if (!type) continue;
      expected.emplace(fmt::format("holds_{}", name), *type);
      text += fmt::format("struct holds_{} {{ {} value; }};\n", name, spelling_in_c(name, *type));
    }
    std::size_t exact = 0;
    for (const Type& holder : read_text_for(target, language, text).types) {
      if (holder.certainty() != Certainty::exact) continue;
      ++exact;
      const catalog::ValueType& type = expected.at(holder.name.str());
      EXPECT_EQ(std::pair(holder.fields.at(0).size, holder.as_value.alignment),
                std::pair(std::uint64_t{type.size}, type.alignment))
          << holder.name.str();
    }
    EXPECT_GT(expected.size(), 4000);
    EXPECT_GE(exact * 100, expected.size() * 98) << exact << " of " << expected.size();
    RecordProperty(target.description(), fmt::format("{} of {}", exact, expected.size()));
  }
}

TEST(CatalogFromSource, NoListedPropertyGainsAnIvar) {
  for (const Target target : {Target{}, Target{Arch::arm64, Platform::macos}}) {
    std::map<std::string_view, std::string> declarations;
    for (const std::string_view property : catalog::property_names()) {
      for (const std::string_view owner : catalog::classes_with_property(property, target.platform)) {
        if (catalog::find_class(owner, target.platform))
          declarations[owner] += fmt::format("@property id {};\n", property);
      }
    }
    std::string text;
    for (const auto& [owner, properties] : declarations) {
      text += fmt::format("@interface My{0} : {0} {{ int own; }}\n{1}@end @implementation My{0} @end\n",
                          owner, properties);
    }
    const Report report = read_text_for(target, Language::objc, text);
    EXPECT_EQ(report.types.size(), declarations.size());
    EXPECT_GT(declarations.size(), 100);
    for (const Type& type : report.types) {
      EXPECT_EQ(type.fields.size(), 1) << type.name.str() << "." << type.fields.back().name.str();
      EXPECT_EQ(type.certainty(), Certainty::exact) << type.name.str() << ": " << type.doubts.front().reason;
    }
  }
}

struct SdkUse {
  std::string name;
  /// The certainty and the fields of the only type.
  std::string expected;
  std::string source;
  std::vector<std::string> options;
  std::string file = "A.m";
};

std::string class_under(std::string_view base, std::string_view members,
                        std::string_view implementation = "") {
  return fmt::format("@interface A : {} {} @end\n@implementation A {} @end\n", base, members, implementation);
}

TEST(CatalogFromSource, SaysWhereItsFactsEnd) {
  const std::vector<SdkUse> uses{
      {"an extension's property", "exact ", class_under("UIButton", "@property UIFont *font;")},
      {"a grandparent's property", "exact _own@8",
       class_under("UITableView", "@property long tag; @property int own;")},
      {"a category's property", "exact _hidden@8", class_under("UIView", "@property BOOL hidden;")},
      {"a protocol's property",
       "exact ",
       class_under("NSView", "@property NSString *accessibilityLabel;"),
       {"--platform", "macos"}},
      {"the Mac's superclass",
       "exact ",
       class_under("WKWebView", "@property BOOL wantsLayer;"),
       {"--platform", "macos"}},
      {"a typed property", "exact c@8 center@16",
       class_under("UILabel", "@property char c;", "@synthesize center, c;")},
      {"an untyped property", "assumed text@8", class_under("UILabel", "", "@synthesize text;")},
      {"unlisted, with ivars", "exact n@8", class_under("CLLocationManager", "{ int n; }")},
      {"unlisted, with properties", "assumed _n@8", class_under("CLLocationManager", "@property int n;")},
      {"a pasted name", "assumed _tag@8",
       "#define JOIN(a, b) a##b\n" + class_under("UIView", "@property long JOIN(t, ag);")},
      {"a class in an inactive #if", "exact _rank@8",
       "#if TARGET_OS_OSX\n@interface UIView : NSView @end\n#endif\n" +
           class_under("UIView", "@property int rank;")},
      {"a tag", "exact c@0 style@8", "struct A { char c; enum UIBarStyle style; };"},
      {"packing", "exact c@0 size@1", "struct __attribute__((packed)) A { char c; MTLSize size; };"},
      {"the project's own", "exact a@0 b@1", "typedef char MTLSize; struct A { MTLSize a, b; };"},
      {"an older SDK's enum", "exact a@0 b@1",
       "typedef NS_ENUM(uint8_t, UIBarStyle) { One }; struct A { UIBarStyle a, b; };"},
      {"an everyday word", "unknown a@0", "struct A { Point a; };"},
      {"a missing header's name",
       "assumed a@0",
       "#include <juce/juce.h>\nstruct A { AudioBuffer a; };",
       {},
       "A.cpp"},
      {"one that grows", "assumed a@0", "struct A { malloc_zone_t a; };"},
      {"another CPU", "assumed a@0", "struct A { struct stat a; };", {"--arch", "armv7"}},
      {"overloads",
       "exact v@0",
       "struct A { A(simd_int4); A(simd_float4); A(UIBarStyle); A(long); simd_int4 v; };",
       {},
       "A.mm"}};
  for (const SdkUse& use : uses) {
    const Scratch scratch;
    std::vector<std::string> arguments{"list", scratch.write(use.file, use.source)};
    arguments.insert(arguments.end(), use.options.begin(), use.options.end());
    const std::vector<Json> types = ivarfit_json(arguments)["types"].items();
    ASSERT_EQ(types.size(), 1) << use.name;
    EXPECT_EQ(types.front()["certainty"].text() + " " + offsets_of(types.front()), use.expected) << use.name;
  }
}

}  // namespace
}  // namespace ivarfit::test
