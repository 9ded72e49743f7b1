// What the analyser predicts is what the runtime does.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>
#include <sstream>

#include "support/process.h"
#include "support/random_source.h"

namespace ivarfit::test {
namespace {

/// Knows no class at compile time, so it has no say in their layout.
constexpr std::string_view measuring_program = R"(
#import <Foundation/Foundation.h>
#import <malloc/malloc.h>
#import <objc/runtime.h>
int main(int count, char **names) {
  while (*++names) {
    Class cls = objc_getClass(*names);
    printf("%s size %zu malloc_size %zu", *names, class_getInstanceSize(cls), malloc_size((__bridge void *)[cls new]));
    for (Ivar *ivar = class_copyIvarList(cls, NULL); ivar && *ivar; ++ivar) {
      printf(" %s@%td", ivar_getName(*ivar), ivar_getOffset(*ivar));
    }
    puts("");
  }
})";

std::string prediction_for(const Json& type) {
  std::string line = fmt::format("{} size {} malloc_size {}", type["name"].text(), type["size"].number(),
                                 type["malloc_size"].number());
  for (const Json& field : type["fields"].items()) {
    if (!field["name"].text().empty())
      line += fmt::format(" {}@{}", field["name"].text(), field["offset"].number());
  }
  return line + "\n";
}

class Prediction : public testing::TestWithParam<std::uint32_t> {};

TEST_P(Prediction, EqualsTheLiveSizesAndOffsetsUnderBothSizeRules) {
  const Scratch scratch;
  const RandomProject project =
      write_random_project(scratch, GetParam(), {.classes = 36, .classes_per_file = 6, .portable = true});
  std::vector<std::string> measure{scratch.path("measure")};
  std::vector<std::string> compile{ivarfit_program(),
                                   "cc",
                                   "-w",
                                   "-fobjc-arc",
                                   "-o",
                                   measure.front(),
                                   scratch.write("measure.m", measuring_program)};
  compile.insert(compile.end(), project.sources.begin(), project.sources.end());
  output_of(compile);
  measure.insert(measure.end(), project.classes.begin(), project.classes.end());

  std::map<std::string, std::string> live;
  bool some_class_slid = false;
  for (const std::string rule : {"nano", "xzone"}) {
    const Json types = ivarfit_json({"show", scratch.path("project"), "--allocator", rule})["types"];
    std::string predicted;
    for (const std::string& name : project.classes) {
      const Json type = types.named(name);
      predicted += prediction_for(type);
      some_class_slid |= type["size"].number() >= type["compiled"]["instance_size"].number() + 8;
    }
    std::vector<std::string> command{"env", "IVARFIT_ALLOCATOR=" + rule};
    command.insert(command.end(), measure.begin(), measure.end());
    live[rule] = output_of(command);
    EXPECT_EQ(live[rule], predicted) << rule;
  }
  // Otherwise the hierarchy would be too tame to prove much.
  EXPECT_TRUE(some_class_slid);
  EXPECT_NE(live["nano"], live["xzone"]);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Prediction, testing::Range(1U, 7U));

}  // namespace
}  // namespace ivarfit::test
