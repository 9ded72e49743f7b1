// `diff` on git revisions, as a user runs it.

#include <filesystem>
#include <map>

#include "driver/relocation.h"
#include "support/helpers.h"
#include "support/toolchain.h"

namespace ivarfit::test {
namespace {

class Revisions : public testing::Test {
 protected:
  Revisions() {
    scratch_.write("tmp/.keep", "");
    scratch_.write("app/.gitignore", "Pods\nbuild\n");
    scratch_.write("app/README", "");
    git({"init", "-q", "-b", "main"});
    commit("empty");
    write_class("int a;");
    commit("v1");
  }

  std::string git(Words words, const std::string& folder = "app") const {
    words.insert(words.begin(),
                 {"env", "GIT_CONFIG_GLOBAL=/dev/null", "git", "-C", scratch_.path(folder), "-c",
                  "user.name=A", "-c", "user.email=a@example.com", "-c", "protocol.file.allow=always"});
    return output_of(words);
  }

  void commit(const std::string& tag, const std::string& folder = "app") const {
    git({"add", "-A"}, folder);
    git({"commit", "-qm", tag}, folder);
    git({"tag", tag}, folder);
  }

  void write_class(std::string_view ivars, const std::string& imports = "") const {
    scratch_.write("app/Sources/A.m", with_foundation(imports + class_with("A", ivars)));
  }

  [[nodiscard]] Outcome diff(Words words, const std::string& folder = "app") const {
    words.insert(words.begin(), {"env", "-C", scratch_.path(folder), "TMPDIR=" + scratch_.path("tmp"),
                                 ivarfit_program(), "diff"});
    return run(words);
  }

  Scratch scratch_;
};

TEST_F(Revisions, AreNamedAsGitNamesThem) {
  git({"checkout", "-qb", "topic"});
  write_class("double a, b;");
  commit("v2");
  git({"checkout", "-q", "main"});
  write_class("double a, b, c, d;");
  commit("v3");
  write_class("double a, b, c, d, e, f;");
  scratch_.write("saved.json", run_in(scratch_.path("app"), {"list", ".", "--format", "json"}).out);
  for (const auto& [words, change] :
       std::vector<std::pair<Words, std::string>>{{{"HEAD"}, "48 → 64"},
                                                  {{"HEAD~1", "--", "Sources/A.m"}, "16 → 64"},
                                                  {{"v1", scratch_.path("app/Sources")}, "16 → 64"},
                                                  {{"v1", "v2", "--", "Sources"}, "16 → 32"},
                                                  {{"main..topic"}, "48 → 32"},
                                                  {{"main...topic"}, "16 → 32"},
                                                  {{"../saved.json", "v1"}, "64 → 16"},
                                                  {{"v2", "../saved.json"}, "32 → 64"},
                                                  {{"empty", "v1"}, "added"},
                                                  {{"empty", "--", "Sources"}, "added"}}) {
    const Outcome outcome = diff(words);
    EXPECT_THAT(outcome.out, HasSubstr(change)) << words.front() << outcome.err;
    EXPECT_NE(outcome.status, 2) << words.front() << outcome.err;
  }
}

TEST_F(Revisions, LeaveTheRepositoryAndTheTemporaryFolderAsTheyWere) {
  write_class("double a, b;");
  git({"add", "-A"});
  write_class("double a, b, c, d;");
  const auto state = [this] {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(scratch_.path()))
      files[entry.path()] = entry.is_regular_file() ? read_file(entry.path()) : "";
    return files;
  };
  const auto before = state();
  const Outcome outcome = diff({"main"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("16 → 48"));
  EXPECT_EQ(state(), before);
}

TEST_F(Revisions, EachUseTheirOwnHeadersAndSettingsAndShareWhatIsIgnored) {
  scratch_.write("app/Pods/Kit/Kit.h", "typedef long KitCell; struct KitOwn { int a; };");
  scratch_.write("app/.hidden/Cell.h", "typedef KitCell Cell[WIDTH];");
  scratch_.write("app/Shared/Shared.h", "struct Shared { int a; };");
  std::filesystem::create_symlink("../../Shared/Shared.h", scratch_.path("app/Pods/Kit/Shared.h"));
  scratch_.write("app/.ivarfit.yml", "defines: [WIDTH=1]\n");
  write_class("Cell a;", "#import <Kit/Kit.h>\n#import <Cell.h>\n");
  commit("v2");
  const Words call{"v2", "-I", scratch_.path("app/.hidden"), "--format", "json"};
  EXPECT_THAT(names_in(Json::parse(diff(call).out)["changes"]), IsEmpty());
  scratch_.write("app/Shared/Shared.h", "struct Shared { long a, b, c; };");
  scratch_.write("app/.ivarfit.yml", "defines: [WIDTH=3]\n");
  EXPECT_THAT(names_in(Json::parse(diff(call).out)["changes"]), testing::UnorderedElementsAre("A", "Shared"));
  EXPECT_THAT(diff({"v2", "HEAD", "--format", "json"}, "app/Sources").out, Not(HasSubstr("ivarfit-")));
}

TEST_F(Revisions, ReadSubmodulesOrSayWhatToDo) {
  scratch_.write("kit/Kit.h", "struct Kit { int a; };");
  git({"init", "-q"}, "kit");
  commit("k1", "kit");
  git({"submodule", "-q", "add", scratch_.path("kit"), "Kit"});
  commit("v2");
  scratch_.write("app/Kit/Kit.h", "struct Kit { long a, b, c; };");
  commit("k2", "app/Kit");
  commit("v3");
  EXPECT_THAT(diff({"v2", "v3"}).out, HasSubstr("Kit"));
  git({"clone", "-q", "app", "clone"}, "");
  EXPECT_THAT(diff({"v2"}, "clone").err,
              HasSubstr("Kit, which is not checked out; run `git submodule update"));
  git({"checkout", "-q", "v2"}, "clone");
  git({"submodule", "-q", "update", "--init"}, "clone");
  EXPECT_THAT(diff({"v3"}, "clone").err, HasSubstr("v3 has the submodule Kit at a commit that is not here"));
}

TEST_F(Revisions, ThatAreMissingGetAMessageThatSaysWhatToDo) {
  git({"branch", "release"});
  git({"clone", "-q", "app", "whole"}, "");
  git({"clone", "-q", "--depth=1", "file://" + scratch_.path("app"), "shallow"}, "");
  for (const auto& [folder, words, message] : std::vector<std::tuple<std::string, Words, std::string>>{
           {"app", {"mian"}, "mian: No such file, folder or git revision; did you mean main?"},
           {"app", {"master~1"}, "did you mean main~1?"},
           {"app", {"HEAD~9"}, "the history does not reach that far"},
           {"app", {"v1", "--", "Suorces"}, "Suorces: No such file or folder, here or in v1"},
           {"app", {"v1", "--", "../tmp"}, "outside the repository"},
           {"app", {"Sources"}, "NEW is required"},
           {"whole", {"release"}, "did you mean origin/release?"},
           {"shallow", {"HEAD~1"}, "git fetch --unshallow"},
           {"shallow", {"origin/release"}, "git fetch --depth 1 origin release"},
           {"tmp", {"main"}, "it cannot be a revision"}}) {
    const Outcome outcome = diff(words, folder);
    EXPECT_EQ(outcome.status, 2) << words.front();
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

TEST(Relocation, ChangesOnlyThatFolder) {
  const driver::Relocation move{"/app", "/x"};
  EXPECT_EQ(move("/app: -I/app/a \"/app/b\" /application src/app /src/app"),
            "/x: -I/x/a \"/x/b\" /application src/app /src/app");
}

}  // namespace
}  // namespace ivarfit::test
