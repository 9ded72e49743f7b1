#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "analyser/source/reading.h"
#include "source/reader.h"

namespace ivarfit::test {
namespace {

std::vector<ObjcExport> shop_exports() {
  using enum ObjcExport::Kind;
  return {{.kind = class_type, .name = "Cart", .swift_name = "Cart"},
          {.kind = enumeration,
           .name = "SHPTier",
           .swift_name = "Tier",
           .raw_type = "UInt8",
           .constants = {"SHPTierGold"}},
          {.kind = enumeration, .name = "Mode", .raw_type = "Int"},
          {.kind = enumeration, .name = "Rival", .raw_type = "Int"},
          {.kind = enumeration, .name = "Rival", .raw_type = "Int8"},
          {.kind = protocol,
           .name = "Named",
           .protocols = {"NSObject"},
           .properties = {{"name", "String", true}}},
          {.kind = protocol,
           .name = "Priced",
           .protocols = {"Named"},
           .properties = {{"frame", "CGRect", true},
                          {"isOn", "Bool"},
                          {"tier", "Cart.Tier"},
                          {"delay", "TimeInterval"},
                          {"mode", "UIView.ContentMode"},
                          {"cart", "Cart"},
                          {"done", "((Int) -> Void)?"},
                          {"other", "Elsewhere"}}}};
}

/// The certainty of the type A, and each field's size.
std::string summary_of_a(const std::string& text) {
  const Report report =
      source::Reader({}, {.swift_exports = shop_exports()}, {}, {}).read_snippet(text).report;
  const auto type = std::ranges::find(report.types, "A", &Type::name);
  if (type == report.types.end()) return "absent";
  std::string summary(name_of(type->certainty()));
  if (type->certainty() == Certainty::unknown) return summary;
  for (const Field& field : type->fields) summary += fmt::format(" {}:{}", field.name, field.size);
  return summary;
}

TEST(SwiftHeader, ShowsObjectiveCWhatSwiftExports) {
  const std::string import = "#import \"Shop-Swift.h\"\n";
  const std::string base = "@protocol Priced; @interface Base : NSObject <Priced> @end\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"exact tier:1 mode:8 cart:8", import + "struct A { SHPTier tier; enum Mode mode; Cart *cart; };"},
      {"exact tier:1", "#import <Shop/Shop-Swift.h>\n" + import + "struct A { SHPTier tier; };"},
      {"exact _tier:1",
       "typedef NS_ENUM(uint8_t, SHPTier);\n@interface A : NSObject @property SHPTier tier; @end\n" + import +
           "@implementation A @end"},
      {"exact _own:4",
       base +
           "@interface A : Base @property NSString *name; @property CGRect frame; @property int own; @end\n" +
           import + "@implementation A @end"},
      {"exact isOn:1 tier:1 name:8 delay:8 mode:8 cart:8 done:8 frame:32",
       import + "@interface A : NSObject <Priced> @end\n@implementation A @synthesize isOn, tier, name, "
                "delay, mode, cart, done, frame; @end"},
      {"assumed other:8",
       import + "@interface A : NSObject <Priced> @end @implementation A @synthesize other; @end"},
      {"exact mode:2", import + "typedef short Mode; struct A { Mode mode; };"},
      {"unknown", "struct A { SHPTier tier; };"},
      {"unknown", import + "struct A { Rival rival; };"},
      {"unknown", import + "struct A { char counts[SHPTierGold + 1]; };"},
      {"assumed a:4 b:4", "struct A { int a;\n#if __has_include(<Other/Other-Swift.h>)\nint b;\n#endif\n};"}};
  for (const auto& [expected, text] : cases) EXPECT_EQ(summary_of_a(text), expected) << text;
}

TEST(SwiftHeader, IsMadeFromTheProjectsSwift) {
  const Json types = types_of({{"Shop.swift", R"(
      @objc(SHPTier) enum Tier: UInt8 { case gold }
      @objc(SHPPriced) protocol Priced { var frame: CGRect { get set }; var tier: Tier { get } }
      extension Base { @objc var extra: Int { 1 } })"},
                               {"A.m", R"(
      @protocol SHPPriced;
      @interface Base : NSObject <SHPPriced> @end
      #import "Shop-Swift.h"
      @implementation Base @synthesize frame, tier; @end
      @interface A : Base @property CGRect frame; @property NSInteger extra; @property SHPTier own; @end
      @implementation A @end)"}});
  EXPECT_EQ(offsets_of(types.named("Base")), "tier@8 frame@16");
  EXPECT_EQ(offsets_of(types.named("A")), "_own@48 _extra@56");
  EXPECT_EQ(verdict_of(types.named("A")), "exact 64");
}

}  // namespace
}  // namespace ivarfit::test
