// The scripts in docs/ci.md, as the page has them.
#include <filesystem>

#include "support/helpers.h"

namespace ivarfit::test {
namespace {

class RecipeTest : public ::testing::Test {
 protected:
  RecipeTest() {
    scratch_.write("old/Sources/A.m", with_foundation(class_with("A", "id a;")));
    scratch_.write("new/Sources/A.m", with_foundation(class_with("A", "char z; id a, b; char c;")));
    scratch_.write("new/.ivarfit.yml", text_after("```yaml\n# .ivarfit.yml\n", "```"));
    std::filesystem::create_directories(scratch_.path("new/Vendor/include"));
    std::filesystem::create_directories(scratch_.path("ivarfit/build/bin"));
    std::filesystem::create_symlink(ivarfit_program(), scratch_.path("ivarfit/build/bin/ivarfit"));
  }

  static std::string text_after(llvm::StringRef start, llvm::StringRef end) {
    const std::string page = read_file(IVARFIT_SOURCE_DIR "/docs/ci.md");
    return llvm::StringRef(page).split(start).second.split(end).first.str();
  }

  Scratch scratch_;
};

TEST_F(RecipeTest, TheGitHubStepFailsAndWritesASummary) {
  const Outcome outcome =
      run({"env", "-C", scratch_.path("new"), "GITHUB_STEP_SUMMARY=" + scratch_.path("summary"), "bash",
           "-ec", text_after("working-directory: new\n        run: ", "\n")});
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_THAT(read_file(scratch_.path("summary")), HasSubstr("| A | 16 → 48 | +32 |"));
}

TEST_F(RecipeTest, TheXcodeScriptOnlyWarns) {
  run_in(scratch_.path("old"), {"list", "Sources", "--format", "json", "-o", "../new/baseline.json"});
  const Outcome outcome = run({"env", "SRCROOT=" + scratch_.path("new"),
                               "PATH=/usr/bin:/bin:" + scratch_.path("ivarfit/build/bin"), "sh", "-c",
                               text_after("whole source folder.\n\n```sh\n", "```")});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out,
              ::testing::ContainsRegex(
                  "/new/Sources/A.m:2:[0-9]+: warning: A: malloc_size 48 → 32.*\\(reorder\\)\n"));
  EXPECT_THAT(outcome.out, HasSubstr("(growth)\n"));
}

}  // namespace
}  // namespace ivarfit::test
