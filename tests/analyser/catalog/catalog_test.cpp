#include "catalog/catalog.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <tuple>

#include "catalog/table.h"

namespace ivarfit::test {
namespace {

TEST(Table, FindsEachKeyAndNothingBetween) {
  const catalog::Table table("# A comment.\nb one\nbb two three\nd\n");
  EXPECT_EQ(table.find("b"), "one");
  EXPECT_EQ(table.find("bb"), "two three");
  EXPECT_EQ(table.find("d"), "");
  for (const std::string_view absent : {"", "#", "a", "ba", "c", "e", "one"})
    EXPECT_EQ(table.find(absent), std::nullopt) << absent;
}

TEST(Catalog, IsInOrder) {
  for (const auto& names : {catalog::value_names(), catalog::class_names(), catalog::protocol_names(),
                            catalog::property_names()}) {
    EXPECT_GT(names.size(), 1000);
    const auto misplaced = std::ranges::adjacent_find(names, std::greater_equal());
    EXPECT_TRUE(misplaced == names.end()) << *misplaced;
  }
}

TEST(Catalog, GivesEachTargetItsOwnSize) {
  const Target intel_mac{Arch::x86_64, Platform::macos};
  const Target simulator{Arch::x86_64, Platform::ios_simulator};
  const Target watch{Arch::arm64_32, Platform::watchos};
  const std::vector<std::tuple<std::string_view, Target, std::uint32_t>> sizes{
      {"SCNVector3", {}, 12},           {"SCNVector3", intel_mac, 24},    {"SCNVector3", simulator, 12},
      {"SSLCipherSuite", intel_mac, 4}, {"SSLCipherSuite", simulator, 2}, {"jmp_buf", simulator, 148},
      {"pthread_once_t", watch, 8},     {"NSRect", intel_mac, 32},        {"NSRect", watch, 0},
      {"UIEdgeInsets", intel_mac, 0},   {"NSBezelStyle", {}, 0},          {"stat", {}, 144}};
  for (const auto& [name, target, size] : sizes)
    EXPECT_EQ(catalog::find_value(name, target).value_or(catalog::ValueType{}).size, size) << name;
}

TEST(Catalog, GivesEachPlatformItsOwnClasses) {
  const auto superclass = [](std::string_view name, Platform platform) {
    return catalog::find_class(name, platform).value_or(catalog::SystemClass{}).superclass;
  };
  EXPECT_EQ(superclass("WKWebView", Platform::ios), "UIView");
  EXPECT_EQ(superclass("WKWebView", Platform::macos), "NSView");
  EXPECT_THAT(catalog::classes_with_property("toneMapMode", Platform::ios), testing::Contains("CALayer"));
  EXPECT_THAT(catalog::classes_with_property("toneMapMode", Platform::macos), testing::IsEmpty());
}

}  // namespace
}  // namespace ivarfit::test
