#include <fmt/core.h>
#include <gmock/gmock.h>

#include "analyser/source/reading.h"

namespace ivarfit::test {
namespace {

TEST(Worked, Objects) {
  const Json types = ivarfit_json({"list", source_case("worked/objects.m")})["types"];
  const std::string expected = read_file(source_case("worked/objects.expected"));
  ASSERT_EQ(types.items().size(), 5);
  for (const Json& type : types.items()) {
    EXPECT_EQ(type["certainty"].text(), "exact");
    EXPECT_THAT(expected,
                testing::HasSubstr(fmt::format("\n{} 8 {} {}\n", type["name"].text(), type["size"].number(),
                                               type["malloc_size"].number())));
  }
}

TEST(Worked, RecordsHaveTheAnswersInTheirComments) {
  const std::string source = read_file(source_case("worked/records.c"));
  for (const char* arch : {"arm64", "x86_64"}) {
    const Json types = ivarfit_json({"list", source_case("worked/records.c"), "--arch", arch})["types"];
    ASSERT_EQ(types.items().size(), 8);
    for (const Json& type : types.items()) {
      std::string answer = fmt::format(" {} \\{{[^\n]*// {}:", type["name"].text(), type["size"].number());
      for (const Json& field : type["fields"].items()) answer += " " + field["offset"].dump();
      EXPECT_THAT(source, testing::ContainsRegex(answer + "\n"));
    }
  }
}

std::string source_of_observed(const Json& classes, std::string& last) {
  std::string source;
  for (const Json& declared : classes.items()) {
    std::map<std::string, std::string> parts;
    unsigned index = 0;
    for (const Json& member : declared["members"].items()) {
      const std::string place = member.has("declared_in") ? "extension" : member["kind"].text();
      parts[place] += fmt::format("{}{} {}{};", place == "property" ? "@property " : "",
                                  member["type"].text(), declared["name"].text(), index++);
    }
    source += fmt::format(
        "@interface {0} : {1} {{{2}}} {3} @end @interface {0} () {{{4}}} @end @implementation {0} @end\n",
        declared["name"].text(), last, parts["ivar"], parts["property"], parts["extension"]);
    last = declared["name"].text();
  }
  return source;
}

TEST(Observed, ClassesHaveTheSizesThatPeoplePrinted) {
  unsigned replayed = 0;
  for (const Json& seen : Json::parse(read_file(source_case("observed.json")))["observations"].items()) {
    if (seen["kind"].text() != "class") continue;
    SCOPED_TRACE(seen["id"].text());
    std::string last = "NSObject";
    std::string source = source_of_observed(seen["classes"], last);
    source += fmt::format("@interface Same : {} @end @implementation Same @end", last);
    const std::string triple = seen["replay"]["target"].text();
    const Json type =
        ivarfit_json({"show", "-", "--arch", triple.substr(0, triple.find('-'))}, source)["types"].named(
            "Same");
    EXPECT_EQ(type["size"].number(), seen["class_getInstanceSize"].number());
    if (!seen["malloc_size"].is_null()) EXPECT_EQ(type["malloc_size"].number(), seen["malloc_size"].number());
    ++replayed;
  }
  EXPECT_EQ(replayed, 9);
}

bool is_as_compiled(const Json& type, const Json& truth) {
  std::string offsets;
  for (const Json& ivar : truth["ivars"].items())
    offsets +=
        fmt::format("{}{}@{}", offsets.empty() ? "" : " ", ivar.items()[0].text(), ivar.items()[1].number());
  return type["compiled"]["instance_start"].number() == truth["start"].number() &&
         type["compiled"]["instance_size"].number() == truth["size"].number() &&
         offsets_of(type, type.has("slide") ? type["slide"].number() : 0) == offsets;
}

class Traps : public testing::Test {
 protected:
  /// Each is read from a copy, so that the stand-ins beside it are not found.
  Json read(const std::string& name, std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"show", scratch_.write(name + "/trap.m",
                                                            read_file(source_case("traps/" + name + ".m")))});
    return ivarfit_json(options)["types"];
  }

  const Json expected_ = Json::parse(read_file(source_case("traps/expected.json")));
  Scratch scratch_;
};

TEST_F(Traps, LayoutRulesAreRightAndTheRestAreRightOrNotExact) {
  ASSERT_EQ(expected_.keys().size(), 37);
  for (const std::string& name : expected_.keys()) {
    const Json types = read(name);
    for (const std::string& class_name : expected_[name]["clang19"].keys()) {
      const Json type = types.named(class_name);
      if (name < "13" || type["certainty"].text() == "exact")
        EXPECT_TRUE(is_as_compiled(type, expected_[name]["clang19"][class_name])) << name << type.dump();
      if (type["certainty"].text() != "exact") EXPECT_FALSE(type["reasons"].items().empty());
    }
  }
}

TEST_F(Traps, AreExactAndRightOnceTheirDeclarationsAreSupplied) {
  for (const std::string& name : expected_.keys()) {
    const std::string stand_in = source_case("traps/standin/" + name + ".h");
    if (!std::filesystem::exists(stand_in)) continue;
    const Json type = read(name, {"--include", stand_in}).named("A");
    EXPECT_EQ(type["certainty"].text(), "exact") << name << type["reasons"].dump();
    EXPECT_TRUE(is_as_compiled(type, expected_[name]["clang19"]["A"])) << name << type.dump();
  }
}

TEST_F(Traps, OneFileOrTwoChangesTheSize) {
  EXPECT_EQ(verdict_of(read("07-tail-padding").named("A")), "exact 24");
  EXPECT_EQ(read("08-separate-files").named("A")["unknown_base"].text(), "B");
  EXPECT_EQ(verdict_of(read("08-separate-files", {"--base", "B=9"}).named("A")), "exact 32");
  EXPECT_EQ(verdict_of(read("09-super-implemented-later").named("A")), "exact 32");
}

TEST_F(Traps, CompilerVersionsAreMentioned) {
  EXPECT_THAT(read("06-readwrite-in-extension").named("A")["notes"].dump(),
              testing::HasSubstr("compiler version"));
  EXPECT_THAT(read("10-stale-cache").named("A")["reasons"].dump(), testing::HasSubstr("compiler version"));
}

}  // namespace
}  // namespace ivarfit::test
