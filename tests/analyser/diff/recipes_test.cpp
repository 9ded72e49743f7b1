// The scripts in docs/ci.md, as the page has them.
#include <filesystem>

#include "support/helpers.h"

namespace ivarfit::test {
namespace {

class RecipeTest : public ::testing::Test {
 protected:
  /// A repository whose project is in `my app`. Its branch grows a class that `main` has.
  RecipeTest() {
    scratch_.write("repository/my app/Sources/A.m", with_foundation(class_with("A", "id a;")));
    scratch_.write("repository/my app/.ivarfit.yml", text_after("```yaml\n# .ivarfit.yml\n", "```"));
    scratch_.write("repository/my app/Vendor/include/empty.h", "");
    scratch_.write("grown.m", with_foundation(class_with("A", "char z; id a, b; char c;")));
    output_of({"sh", "-ec", R"(cd "$0/repository"; git init -q -b main
      commit() { git add -A; git -c user.name=t -c user.email=t@example.invalid commit -qm "$1"; }
      commit old; git checkout -qb work; cp ../grown.m "my app/Sources/A.m"; commit new)",
               scratch_.path()});
    // Where docs/install.md installs it.
    std::filesystem::create_directories(scratch_.path(".local/bin"));
    std::filesystem::create_symlink(ivarfit_program(), scratch_.path(".local/bin/ivarfit"));
  }

  static std::string text_after(llvm::StringRef start, llvm::StringRef end) {
    const std::string page = read_file(IVARFIT_SOURCE_DIR "/docs/ci.md");
    return llvm::StringRef(page).split(start).second.split(end).first.str();
  }

  /// Runs the action's step twice in a shallow clone, and returns what it sent to GitHub. `user` owns the
  /// token, or nobody if it is the workflow's.
  std::string run_action_twice(const std::string& arguments, const std::string& user, int status) const {
    // A stand-in for GitHub's command. It lists a stranger's copy of the comment before the comment itself.
    const std::string gh = scratch_.write(".local/bin/gh", R"(#!/bin/sh
posted=$RUNNER_TEMP/ivarfit.md.comment
case "$*" in
  "api user "*) test -n "$OWNER" && echo "$OWNER" ;;
  *--jq*) test ! -f "$RUNNER_TEMP/calls" || jq -n --rawfile body "$posted" '[
    {id: 66, user: {type: "User", login: "stranger"}, body: $body},
    {id: 77, user: {type: (if env.OWNER == "" then "Bot" else "User" end), login: env.OWNER}, body: $body}]' |
    jq "$5" ;;
  *) echo "$*" >>"$RUNNER_TEMP/calls" ;;
esac
)");
    std::filesystem::permissions(gh, std::filesystem::perms::owner_all);
    const std::string in_environment = R"(
      export PATH="$0/.local/bin:$PATH" RUNNER_TEMP=$0 GITHUB_STEP_SUMMARY=$0/summary GITHUB_OUTPUT=$0/output
      export GITHUB_WORKFLOW=w GITHUB_JOB=j GITHUB_REPOSITORY=team/app PULL_REQUEST=5 BASE_SHA=stale
      export ARGUMENTS="$2" OWNER="$3" COMMENT=true SARIF=true
      cd "$0/shallow/my app" && GITHUB_SHA=$(git rev-parse HEAD) "$1")";
    output_of({"git", "clone", "-q", "--depth=1", "file://" + scratch_.path("repository"),
               scratch_.path("shallow")});
    const std::string script = IVARFIT_SOURCE_DIR "/packaging/action/compare";
    for (int round = 0; round < 2; ++round) {
      const Outcome outcome = run({"sh", "-c", in_environment, scratch_.path(), script, arguments, user});
      EXPECT_EQ(outcome.status, status) << outcome.err;
    }
    return std::filesystem::exists(scratch_.path("calls")) ? read_file(scratch_.path("calls")) : "";
  }

  Scratch scratch_;
};

constexpr const char* posts_then_updates =
    "api --silent repos/team/app/issues/5/comments [^\n]*\n"
    "api --silent --method PATCH repos/team/app/issues/comments/77 [^\n]*\n";

TEST_F(RecipeTest, TheActionFailsWritesASummaryAndKeepsOneComment) {
  EXPECT_THAT(run_action_twice("", "", 1), ::testing::MatchesRegex(posts_then_updates));
  EXPECT_THAT(read_file(scratch_.path("summary")), HasSubstr("| A | 16 → 48 | +32 |"));
  EXPECT_THAT(read_file(scratch_.path("ivarfit.sarif")), HasSubstr(R"("uri": "my%20app/Sources/A.m")"));
  EXPECT_THAT(read_file(scratch_.path("output")), HasSubstr("folder=/my app\n"));
}

TEST_F(RecipeTest, TheActionTakesLinesOfArgumentsAndAPersonsToken) {
  EXPECT_THAT(run_action_twice("--tolerance 0\n--fail-on never\n-- Sources\n", "owner", 0),
              ::testing::MatchesRegex(posts_then_updates));
}

TEST_F(RecipeTest, TheActionDoesNotCommentOnNoChange) {
  EXPECT_EQ(run_action_twice("--ignore A", "", 0), "");
}

// scripts/lint-workflows checks the manual's.
TEST_F(RecipeTest, InitWritesTheWorkflowOfTheManual) {
  run_in(scratch_.path("repository"), {"init", "--github"});
  EXPECT_EQ(read_file(scratch_.path("repository/.github/workflows/ivarfit.yml")),
            text_after("that you use.\n\n```yaml\n", "```"));
}

TEST_F(RecipeTest, TheXcodeScriptFindsTheCommandAndOnlyWarns) {
  const Outcome outcome =
      run({"env", "SRCROOT=" + scratch_.path("repository/my app"), "HOME=" + scratch_.path(),
           "PATH=/usr/bin:/bin", "sh", "-c", text_after("whole source folder.\n\n```sh\n", "```")});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out,
              ::testing::ContainsRegex(
                  "/my app/Sources/A.m:2:[0-9]+: warning: A: malloc_size 48 → 32.*\\(reorder\\)\n"));
  EXPECT_THAT(outcome.out, ::testing::ContainsRegex("/my app/Sources/A.m:2:[^\n]*\\(growth\\)\n"));
}

}  // namespace
}  // namespace ivarfit::test
