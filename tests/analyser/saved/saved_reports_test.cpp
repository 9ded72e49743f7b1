#include <fmt/core.h>

#include "report/json/json_writer.h"
#include "saved/json_document.h"
#include "saved/json_reader.h"
#include "support/toolchain.h"

namespace ivarfit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SavedReports : public BinaryTest {
 protected:
  std::string save(const std::string& input, std::string_view name, const Words& options = {}) const {
    Words arguments{"list", input, "--format", "json", "-o", scratch_.path(name)};
    arguments.insert(arguments.end(), options.begin(), options.end());
    run_ivarfit(arguments);
    return scratch_.path(name);
  }

  static Outcome open(std::string_view text) { return run_ivarfit({"list", "-"}, text); }
};

/// Later releases may add keys, but must keep every one that was saved.
void expect_all_kept(const llvm::json::Value& saved, const llvm::json::Value* again,
                     const std::string& path) {
  ASSERT_NE(again, nullptr) << path;
  ASSERT_EQ(saved.kind(), again->kind()) << path;
  if (const llvm::json::Object* object = saved.getAsObject()) {
    for (const auto& [key, value] : *object)
      expect_all_kept(value, again->getAsObject()->get(key), path + "." + key.str());
  } else if (const llvm::json::Array* array = saved.getAsArray()) {
    ASSERT_EQ(array->size(), again->getAsArray()->size()) << path;
    for (std::size_t index = 0; index < array->size(); ++index)
      expect_all_kept((*array)[index], &(*again->getAsArray())[index], fmt::format("{}[{}]", path, index));
  } else {
    EXPECT_TRUE(saved == *again) << path;
  }
}

TEST_F(SavedReports, TheFirstSchemaAlwaysOpensWhole) {
  const std::string path = case_path("schema-1.json");
  llvm::json::Value saved = llvm::cantFail(llvm::json::parse(read_file(path)));
  const llvm::json::Value again = llvm::cantFail(llvm::json::parse(ivarfit_json({"list", path}).dump()));
  // These are advice in words, made anew by each run.
  saved.getAsObject()->erase("remedies");
  expect_all_kept(saved, &again, "report");
}

TEST_F(SavedReports, EveryMemberOfTheModelSurvivesWithChainsUnresolved) {
  const Type inner{.name = "Inner",
                   .kind = Kind::union_type,
                   .location = {"i.h", 1, 2},
                   .compiled = {.instance_size = 4},
                   .packing = {true, 2, 4},
                   .fields = {{.name = "x", .size = 4}},
                   .as_value = {4}};
  const Field field{"f\"\n\xc3\xa9",
                    "T",
                    {Form::floating, true, 3},
                    16,
                    4,
                    2,
                    4,
                    8,
                    16,
                    Bits{3, 9},
                    Origin::extension,
                    Value::enumeration,
                    1,
                    true,
                    true,
                    true,
                    {"f.h", 3, 4},
                    std::make_shared<const Type>(inner)};
  const Field spacer{.offset = 20, .size = 4, .bits = Bits{0, 0}};
  const Doubt doubt{Certainty::unknown, codes::compile_error, "why", "how", {"d.h", 1, 2}, "cause"};
  const Remark remark{{"a_later_code"}, "remark", {"r.h", 3, 4}, "cause"};
  const Report saved{.target = {Arch::arm64_32, Platform::watchos},
                     .allocator = sizing::Allocator::xzone,
                     .types = {{.name = "A",
                                .kind = Kind::swift_class,
                                .provenance = Provenance::binary,
                                .location = {"a.h", 5, 6},
                                .image = "a.m",
                                .compiled = {16, 24, 12},
                                .packing = {true, 4, 8},
                                .fields = {spacer, field, spacer},
                                .doubts = {doubt},
                                .notes = {remark},
                                .listed = false,
                                .as_class = {"B", "b.h", "_A", true},
                                .as_value = {8}},
                               {.name = "S", .compiled = {.instance_size = 40}, .doubts = {doubt}}},
                     .bases = {{"B", 12}},
                     .inactive = {{"C", {"c.m", 7, 8}, "#if X"}},
                     .notes = {remark},
                     .problems = {remark}};
  std::string text;
  llvm::raw_string_ostream out(text);
  report::write_json(out, {saved.types.data(), &saved.types[1]}, saved);
  const Report read = saved::read_json(text, "text");

  const auto of_field = [](const Field& f) {
    return std::tuple(f.name.str(), f.type.str(), f.shape, f.offset, f.size, f.alignment, f.natural_alignment,
                      f.requested_alignment, f.stored_alignment, f.bits, f.origin, f.value, f.narrowest_size,
                      f.packed, f.atomic, f.unsized, f.location);
  };
  const auto expect_same = [&](const Type& one, const Type& other) {
    const auto of_type = [](const Type& t) {
      return std::tuple(t.name.str(), t.as_class.runtime_name.str(), t.kind, t.provenance,
                        t.as_class.superclass.str(), t.location, t.image.str(),
                        t.as_class.superclass_file.str(), t.compiled.instance_start, t.compiled.instance_size,
                        t.compiled.visible_base, t.as_value.alignment, t.packing, t.fields.size(), t.doubts,
                        t.notes, t.as_class.interface_only, t.listed);
    };
    ASSERT_TRUE(of_type(one) == of_type(other)) << one.name;
    for (std::size_t index = 0; index < one.fields.size(); ++index)
      EXPECT_TRUE(of_field(one.fields[index]) == of_field(other.fields[index])) << one.name << index;
  };
  ASSERT_EQ(read.types.size(), 2U);
  expect_same(read.types[0], saved.types[0]);
  expect_same(read.types[1], saved.types[1]);
  expect_same(*read.types[0].fields.at(1).record, inner);
  EXPECT_TRUE(std::tie(read.target, read.allocator, read.bases, read.notes, read.problems) ==
              std::tie(saved.target, saved.allocator, saved.bases, saved.notes, saved.problems));
  const auto details = [](const auto& said) { return std::tie(said.code, said.location, said.cause); };
  EXPECT_TRUE(details(read.types[0].doubts.at(0)) == details(doubt));
  for (const auto& remarks : {read.types[0].notes, read.notes, read.problems})
    EXPECT_TRUE(details(remarks.at(0)) == details(remark));
  EXPECT_TRUE(read.inactive.at(0).location == saved.inactive[0].location);
  EXPECT_EQ(read.inactive.at(0).condition, "#if X");
}

TEST_F(SavedReports, ThoseOfModulesMergeAndResolveEachOther) {
  const std::string base = library(class_of_ivars("Base", "long a[2];"), "base.dylib");
  const std::string sub =
      library("@interface Base : NSObject @end " + class_of_ivars("Sub", "int b;", "Base"), "sub.dylib");
  std::filesystem::create_directory(scratch_.path("reports"));
  const std::string saved_base = save(base, "reports/base.json");
  const std::string saved_sub = save(sub, "reports/sub.json");
  scratch_.write("reports/package.json", R"({"name": "other"})");

  const auto expected = layouts_in(ivarfit_json({"list", base, sub}));
  for (Words inputs : std::vector<Words>{{saved_sub, saved_base},
                                         {scratch_.path("reports")},
                                         {saved_base, saved_sub, sub, saved_base},
                                         {save(sub, "with.json", {"--with", base}), saved_base}}) {
    inputs.insert(inputs.begin(), "list");
    const Json report = ivarfit_json(inputs);
    EXPECT_THAT(listed_names(report), ElementsAre("Base", "Sub"));
    EXPECT_EQ(layouts_in(report), expected);
  }
  EXPECT_THAT(listed_names(ivarfit_json({"list", sub, "--with", saved_base})), ElementsAre("Sub"));
  EXPECT_EQ(ivarfit_json({"list", scratch_.path("with.json")})["types"].named("Sub")["size"].number(), 32);
  expect_refusal(run_ivarfit({"list", saved_sub, "--arch", "x86_64"}),
                 {"saved for arm64 iOS, not for x86_64"});
}

constexpr std::string_view core_keys_only =
    R"({"schema": 1, "arch": "arm64", "platform": "macos", "allocator": "xzone",
 "types": [
  {"name": "A", "kind": "class", "superclass": "NSObject", "certainty": "exact", "reasons": [], "unknown_base": null,
   "size": 24, "malloc_size": 32, "compiled": {"instance_start": 8, "instance_size": 20},
   "fields": [{"name": "a", "type": "int[3]", "offset": 8, "size": 12, "alignment": 4}]},
  {"name": "B", "kind": "class", "superclass": "A", "certainty": "exact", "reasons": [], "unknown_base": null,
   "size": 24, "malloc_size": 32, "compiled": {"instance_start": 8, "instance_size": 12},
   "fields": [{"name": "b", "type": "int", "offset": 20, "size": 4, "alignment": 4}]}]})";

TEST_F(SavedReports, OneWithOnlyTheCoreKeysIsNotSlidTwice) {
  const Json report = ivarfit_json({"list", "-"}, core_keys_only);
  EXPECT_EQ(report["platform"].text(), "macos");
  EXPECT_EQ(report["allocator"].text(), "xzone");
  EXPECT_EQ(report["types"].named("B")["size"].number(), 24);
  EXPECT_EQ(report["types"].named("B")["fields"].named("b")["offset"].number(), 20);
}

TEST_F(SavedReports, AByteOrderMarkChangesNothing) {
  std::string utf16 = "\xff\xfe";
  for (const char character : core_keys_only) utf16 += {character, '\0'};
  for (const std::string& text : {"\xef\xbb\xbf\r\n" + std::string(core_keys_only), utf16})
    EXPECT_EQ(open(text).out, open(core_keys_only).out);
}

TEST_F(SavedReports, OldProblemsDoNotFailANewRun) {
  const Outcome outcome = open(R"({"problems": ["a.m: lost"], )" + std::string(core_keys_only.substr(1)));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("was saved without: a.m: lost"));
}

TEST_F(SavedReports, AMalformedOneIsRefusedWithThePlaceAndCause) {
  const auto with = [](std::string_view old_text, std::string_view new_text) {
    return open(
        std::string(core_keys_only).replace(core_keys_only.rfind(old_text), old_text.size(), new_text));
  };
  expect_refusal(with("\"offset\": 20,", "\"offset\": 20"), {"line 8", "Expected , or }"});
  expect_refusal(with("\"instance_size\": 20}", "\"instance_size\": 20"), {"line 6"});
  expect_refusal(with("\"name\": \"A\"", "\"name\": \"A"), {"line 3"});
  expect_refusal(open(core_keys_only.substr(0, 500)), {"line 7", "cut short"});
  expect_refusal(with("]}]}", "]}]} x"), {"line 8"});
  expect_refusal(with("\"offset\": 20", "\"offset\": -1"), {"types[1].fields[0].offset", "whole number"});
  expect_refusal(with("\"alignment\": 4", "\"alignment\": 3"), {"alignment", "power of two"});
  expect_refusal(with("\"class\"", "\"klass\""), {"types[1].kind", "swift_class"});
  expect_refusal(with("\"schema\": 1", "\"schema\": 2"), {"schema 2"});
  expect_refusal(open(R"({"name": "package"})"), {"not a report"});
  expect_refusal(open("{\"types\": " + std::string(1'000'000, '[')),
                 {"nested deeper than the limit of 1000"});
  const std::string huge = scratch_.write("huge.json", "{");
  std::filesystem::resize_file(huge, saved::json_size_limit + 1);
  expect_refusal(run_ivarfit({"list", huge}), {"limit of 2 GiB"});
}

}  // namespace
}  // namespace ivarfit::test
