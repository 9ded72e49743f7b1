#include <fmt/core.h>
#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <algorithm>

#include "analyser/source/reading.h"
#include "layout/placement.h"
#include "saved/json_reader.h"
#include "support/random_source.h"

// Random source against what the clang program emits for it: both what we read and what we replay.
namespace ivarfit::test {
namespace {

using Groups = llvm::SmallVector<llvm::StringRef, 6>;

std::vector<Groups> matches_of(llvm::StringRef pattern, llvm::StringRef text) {
  const llvm::Regex regex(pattern);
  std::vector<Groups> all;
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    Groups groups;
    for (llvm::StringRef rest = line; regex.match(rest, &groups);
         rest = line.substr(groups[0].end() - line.begin()))
      all.push_back(groups);
  }
  return all;
}

std::uint64_t number_of(llvm::StringRef digits) { return std::stoull(digits.str()); }

/// The type as our own placement has it, with nothing kept of Clang's.
Type replay(Type type, Target target) {
  for (Field& field : type.fields) field.offset = 0;
  lay_out(type, target);
  return type;
}

class Differential : public testing::TestWithParam<std::string_view> {
 protected:
  const Target target_ = TargetRequest{parse_arch(GetParam())}.with_defaults();
  const std::uint32_t seed_ = 100 + static_cast<std::uint32_t>(target_.arch);
  Scratch scratch_;
};

TEST_P(Differential, Records) {
  const std::string path = scratch_.write("records.c", random_records(seed_, 400));
  const Report report = saved::read_json(
      output_of({ivarfit_program(), "show", path, "--arch", std::string(GetParam()), "--format", "json"}),
      "ours");
  ASSERT_EQ(report.types.size(), 400);

  std::string uses = read_file(path);
  for (const Type& type : report.types)
    uses += fmt::format("int size_{1} = sizeof({0} {1});\n", name_of(type.kind), type.name);
  const std::string dump = output_of({llvm_tool("clang"), "-target", target_.triple(), "-w", "-fsyntax-only",
                                      "-Xclang", "-fdump-record-layouts-simple", "-x", "c", "-"},
                                     uses);

  for (const Type& read : report.types) {
    ASSERT_EQ(read.certainty(), Certainty::exact) << read.name.str();
    const llvm::StringRef theirs = llvm::StringRef(dump)
                                       .split(fmt::format("Type: {} {}\n", name_of(read.kind), read.name))
                                       .second.split("]>")
                                       .first;
    for (const Type& ours : {read, replay(read, target_)}) {
      std::vector<std::string> offsets;
      offsets.reserve(ours.fields.size());
      for (const Field& field : ours.fields)
        offsets.push_back(std::to_string(field.offset * 8 + (field.bits ? field.bits->first : 0)));
      EXPECT_TRUE(theirs.contains(fmt::format(" Size:{}\n", ours.compiled.instance_size * 8)) &&
                  theirs.contains(fmt::format(" Alignment:{}\n", ours.as_value.alignment * 8)) &&
                  theirs.ends_with("[" + llvm::join(offsets, ", ")))
          << ours.name.str() << ": size " << ours.compiled.instance_size << ", alignment "
          << ours.as_value.alignment << ", bits " << llvm::join(offsets, ", ") << theirs.str();
    }
  }
}

struct EmittedClass {
  std::uint64_t start = 0;
  std::uint64_t size = 0;
  std::uint64_t alignment = 1;
  std::map<std::string, std::uint64_t> offsets;
};

std::map<std::string, EmittedClass> classes_in(const std::string& ir) {
  std::map<std::string, EmittedClass> classes;
  for (const Groups& match : matches_of(
           R"re(^@"_OBJC_CLASS_RO_\$_(C[0-9]+)" = .*\{ i32 [0-9]+, i32 ([0-9]+), i32 ([0-9]+))re", ir)) {
    classes[match[1].str()].start = number_of(match[2]);
    classes[match[1].str()].size = number_of(match[3]);
  }
  for (const Groups& match :
       matches_of(R"re(^@"OBJC_IVAR_\$_(C[0-9]+)\.([_a-z0-9]+)" = .* i[0-9]+ ([0-9]+), section)re", ir)) {
    classes[match[1].str()].offsets[match[2].str()] = number_of(match[3]);
  }
  for (const Groups& match :
       matches_of(R"re(\{ ptr @"OBJC_IVAR_\$_(C[0-9]+)\.[^}]*, i32 ([0-9]+), i32 [0-9]+ \})re", ir)) {
    std::uint64_t& alignment = classes[match[1].str()].alignment;
    alignment = std::max(alignment, std::uint64_t{1} << number_of(match[2]));
  }
  return classes;
}

void expect_as_emitted(const Type& ours, const EmittedClass& theirs) {
  std::map<std::string, std::uint64_t> offsets;
  for (const Field& field : ours.fields) {
    if (!field.is_spacer()) offsets[field.name.str()] = field.offset;
  }
  EXPECT_EQ(offsets, theirs.offsets);
  EXPECT_EQ(ours.compiled.instance_start, theirs.start);
  EXPECT_EQ(ours.compiled.instance_size, theirs.size);
}

TEST_P(Differential, Hierarchies) {
  const RandomProject project = write_random_project(scratch_, seed_, {.classes = 48, .classes_per_file = 6});
  std::string ir;
  for (const std::string& source : project.sources) {
    ir += output_of({llvm_tool("clang"), "-target", target_.triple(), "-fobjc-arc", "-w", "-S", "-emit-llvm",
                     "-o", "-", "-I", project.clang_include_folder, source});
  }
  const std::map<std::string, EmittedClass> emitted = classes_in(ir);
  const std::string text = output_of({ivarfit_program(), "show", scratch_.path("project"), "--arch",
                                      std::string(GetParam()), "--format", "json"});
  const Report report = saved::read_json(text, "ours");
  const Json types = Json::parse(text)["types"];

  const std::uint64_t word = target_.word_size();
  std::map<std::string, std::uint64_t> live_sizes{{"NSObject", word}};
  for (const std::string& name : project.classes) {
    SCOPED_TRACE(name);
    const EmittedClass& theirs = emitted.at(name);
    Type ours = *std::ranges::find(report.types, name, &Type::name);
    expect_as_emitted(ours, theirs);

    const auto synthesized = std::ranges::find(ours.fields, Origin::synthesized, &Field::origin);
    EXPECT_TRUE(std::ranges::is_sorted(synthesized, ours.fields.end(), {}, &Field::size));
    expect_as_emitted(replay(ours, target_), theirs);

    std::uint64_t slide = 0;
    while (theirs.start + slide < live_sizes.at(ours.as_class.superclass.str())) slide += theirs.alignment;
    live_sizes[name] = theirs.size + slide;
    EXPECT_EQ(verdict_of(types.named(name)),
              fmt::format("exact {}", (live_sizes[name] + word - 1) / word * word));
  }
}

INSTANTIATE_TEST_SUITE_P(EveryTarget, Differential, testing::ValuesIn(arch_names),
                         [](const auto& row) { return std::string(row.param); });

}  // namespace
}  // namespace ivarfit::test
