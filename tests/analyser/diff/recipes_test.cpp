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

TEST_F(RecipeTest, TheActionFailsWritesASummaryAndKeepsOneComment) {
  // A stand-in for GitHub's command, which lists one comment once one has been posted.
  const std::string gh = scratch_.write("ivarfit/build/bin/gh", R"(#!/bin/sh
case "$*" in *--jq*) test ! -f "$RUNNER_TEMP/calls" || echo 77 ;; *) echo "$*" >>"$RUNNER_TEMP/calls" ;; esac
)");
  std::filesystem::permissions(gh, std::filesystem::perms::owner_all);
  const std::string in_environment = R"(
    export PATH=$0/ivarfit/build/bin:$PATH RUNNER_TEMP=$0 GITHUB_STEP_SUMMARY=$0/summary GITHUB_OUTPUT=$0/output
    export GITHUB_WORKFLOW=w GITHUB_JOB=j GITHUB_REPOSITORY=team/app PULL_REQUEST=5 BASE_SHA=stale
    export ARGUMENTS='--fail-on growth' COMMENT=true SARIF=true
    cd "$0/shallow" && GITHUB_SHA=$(git rev-parse HEAD) "$1")";
  output_of({"sh", "-ec", R"(cd "$0/old"; git init -q
    commit() { git add -A; git -c user.name=t -c user.email=t@example.invalid commit -qm "$1"; }
    commit old; cp ../new/Sources/A.m Sources; commit new; git clone -q --depth 1 "file://$PWD" ../shallow)",
             scratch_.path()});
  const std::string script = IVARFIT_SOURCE_DIR "/packaging/action/compare";
  for (int round = 0; round < 2; ++round) {
    const Outcome outcome = run({"sh", "-c", in_environment, scratch_.path(), script});
    EXPECT_EQ(outcome.status, 1) << outcome.err;
  }
  EXPECT_THAT(read_file(scratch_.path("summary")), HasSubstr("| A | 16 → 48 | +32 |"));
  EXPECT_THAT(read_file(scratch_.path("ivarfit.sarif")), HasSubstr("Sources/A.m"));
  EXPECT_THAT(
      read_file(scratch_.path("calls")),
      ::testing::MatchesRegex("api --silent repos/team/app/issues/5/comments [^\n]*\n"
                              "api --silent --method PATCH repos/team/app/issues/comments/77 [^\n]*\n"));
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
