#include <gtest/gtest.h>

#include <initializer_list>

#include "binary/objc/encoding.h"
#include "binary/swift/runtime_names.h"

namespace ivarfit::binary {
namespace {

using NameCases = std::initializer_list<std::pair<const char*, const char*>>;

TEST(Encoding, NamesReadAsC) {
  for (const auto& [encoding, name] : NameCases{{"Q", "unsigned long"},
                                                {"@", "id"},
                                                {"@\"NSArray<NSCopying>\"", "NSArray<NSCopying> *"},
                                                {"@\"_TtC4Shop3Box\"", "Shop.Box *"},
                                                {"@\"<_TtP4Shop4Sold_><P>\"", "id<Shop.Sold, P>"},
                                                {"^^i", "int **"},
                                                {"^?", "function *"},
                                                {"^{__CFString=}", "__CFString *"},
                                                {"[4^v]", "void *[4]"},
                                                {"{_NSRange=\"location\"Q\"length\"Q}", "NSRange"},
                                                {"(?=\"a\"i)", "union {…}"},
                                                {"Aq", "_Atomic(long)"},
                                                {"jd", "_Complex double"},
                                                {"r*", "char *"},
                                                {":", "SEL"},
                                                {"{function<void (int)>=\"f\"^v}", "function<void (int)>"},
                                                {"", ""},
                                                {"{open=\"a\"i", ""},
                                                {"[3", ""},
                                                {"@\"open", ""},
                                                {"%", ""}}) {
    EXPECT_EQ(decode_type(encoding, {}).name, name) << encoding;
  }
  EXPECT_EQ(decode_type("q", {Arch::armv7}).name, "long long");
}

TEST(Encoding, AQuoteAfterAnObjectMayNameTheNextMember) {
  const EncodedType type = decode_type(R"({S="any"@"text"@"NSString""flag"B})", {});
  ASSERT_TRUE(type.record);
  ASSERT_EQ(type.record->fields.size(), 3U);
  EXPECT_EQ(type.record->fields[0].type.str(), "id");
  EXPECT_EQ(type.record->fields[1].type.str(), "NSString *");
  EXPECT_EQ(type.size, 24U);
}

TEST(Encoding, ARecordWithBitFieldsOrVectorsIsNotLaidOut) {
  EXPECT_FALSE(decode_type(R"({S="a"b3"b"c})", {}).record);
  EXPECT_FALSE(decode_type(R"({S="vector""b"c})", {}).record);
}

TEST(Encoding, EndlessNestingGivesNoName) {
  for (const char opening : {'^', 'A'}) EXPECT_EQ(decode_type(std::string(1'000'000, opening), {}).name, "");
}

TEST(SwiftNames, RuntimeNames) {
  for (const auto& [mangled, name] : NameCases{{"_TtC6Sentry8SentryId", "Sentry.SentryId"},
                                               {"_TtCs12_SwiftObject", "Swift._SwiftObject"},
                                               {"_TtCCV4Shop1A1B1C", "Shop.A.B.C"},
                                               {"_TtC4ShopP4_ABC6Hidden", "Shop.Hidden"},
                                               {"_TtCE4ShopCSo6UIView5Inner", "Shop.UIView.Inner"},
                                               {"NSObject", ""},
                                               {"_TtC4Shop9Cut", ""}}) {
    EXPECT_EQ(demangle_runtime_name(mangled).value_or(""), name);
  }
}

}  // namespace
}  // namespace ivarfit::binary
