// What --fix makes of the files around a type, and what it leaves of the file that it edits.
#include <llvm/ADT/StringRef.h>
#include <sys/xattr.h>

#include <filesystem>

#include "support/helpers.h"

namespace ivarfit::test {
namespace {

namespace fs = std::filesystem;

using Files = std::vector<std::pair<std::string, std::string>>;

const std::string wasteful = "struct S { char a; double b; char c; };\n";

std::string class_listing(std::string_view ivars, std::string_view methods = "") {
  return with_foundation(
      fmt::format("@interface S : NSObject @end\n@implementation S {{\n{}}}\n{}\n@end\n", ivars, methods));
}

TEST(FixInProject, DeclinesWithTheReason) {
  const std::string ivars = "char a; id b, c; char d;\n";
  const std::vector<std::pair<Files, std::string_view>> refusals{
      {{{"s.h", wasteful}, {"Use.swift", "let s = S(a: 1, b: 2, c: 3)\n"}}, "S is named at Use.swift:1"},
      {{{"s.h", wasteful + "typedef struct S Vertex;\n"}, {"a.metal", "Vertex v = {1, 2, 3};\n"}},
       "Vertex is named at a.metal:1"},
      {{{"s.c", wasteful + "void send(struct S *);\nvoid f(struct S *s) { send(s); }\n"}},
       "send, which the project does not define"},
      {{{"s.c", wasteful + "void send(struct S *s) {}\n"}, {"t.c", "void send(void *);\n"}},
       "other declaration of send at t.c:1"},
      {{{"s.c", wasteful}, {"t.c", wasteful}}, "the copy of its definition"},
      {{{"s.h", wasteful}, {"t.c", "struct S;\nchar f(struct S *s) { return *(char *)s; }\n"}},
       "the cast at t.c:2"},
      {{{"s.c", wasteful + "_Static_assert(sizeof(struct S) == 24, \"\");\n"}}, "the sizeof at s.c:2"},
      {{{"s.m", wasteful + "const char *code = @encode(struct S);\n"}}, "the @encode at s.m:2"},
      {{{"s.c", wasteful + "void f(struct S *s) { unknown(UNKNOWN, s); }\n"}}, "it is used at s.c:2"},
      {{{"s.c", "struct S { char a; double b; char reserved; };\n"}}, "placed by hand"},
      {{{"Pods/Kit/s.c", wasteful}}, "vendored code, in Pods"},
      {{{"third_party/s.c", wasteful}}, "vendored code, in third_party"},
      {{{"s.c", "// Made by mkstruct. DO NOT EDIT.\n" + wasteful}}, "s.c is generated"},
      {{{"s.m", class_listing(ivars, "- (void)f { memset(&a, 0, 17); }")}}, "the address of a"},
      {{{"s.m", class_listing(ivars, "- (char)f { return ((char *)(__bridge void *)self)[8]; }")}},
       "the cast at"},
      {{{"s.m", class_listing(ivars)}, {"t.m", "void f(Class any) { class_copyIvarList(any, 0); }\n"}},
       "class_copyIvarList at t.m:1"},
      {{{"s.m", class_listing("// One\nid a;\nchar b;\nid c;\n\n// Two\nid d;\nchar e;\nid f;\n\n// "
                              "Three\nid g;\nchar h;\nid i;\nid j;\nid k;\n")}},
       "comment that groups them"},
  };
  for (const auto& [files, reason] : refusals) {
    const Scratch scratch;
    for (const auto& [name, text] : files) scratch.write(name, text);
    const Outcome outcome =
        run_in(scratch.path(), {"advise", ".", "--fix", "--type", "S", "--format", "json"});
    EXPECT_THAT(outcome.out, HasSubstr(reason)) << outcome.err;
    EXPECT_THAT(Json::parse(outcome.out)["declined"].items(), Not(IsEmpty()));
    EXPECT_EQ(read_file(scratch.path(files.front().first)), files.front().second);
  }
}

TEST(FixInProject, LeavesATidyDiff) {
  const std::vector<std::pair<std::string_view, std::string_view>> lists{
      {"  id a;\n\n  // First.\n  BOOL x;\n\n  id b;\n\n  // Second.\n  BOOL y;\n\n  id c;\n  id d;\n",
       "  id a;\n\n  // First.\n  BOOL x;\n\n  // Second.\n  BOOL y;\n\n  id b;\n\n  id c;\n  id d;\n"},
      {"  // Network\n  BOOL on;\n  id session;\n\n  // Views\n  id view;\n  BOOL shown;\n",
       "  // Network\n  id session;\n  BOOL on;\n\n  // Views\n  BOOL shown;\n  id view;\n"},
      {"  @public char e;\n  id b;\n  id c;\n  char a;\n",
       "  @public char e;\n  char a;\n  id b;\n  id c;\n"},
      // Objects are released in their order.
      {"  BOOL a;\n  id x;\n  BOOL b;\n  id y;\n", "  BOOL a;\n  BOOL b;\n  id x;\n  id y;\n"},
  };
  for (const auto& [before, after] : lists) {
    const Scratch scratch;
    const std::string path = scratch.write("s.m", class_listing(before));
    run_ivarfit({"advise", path, "--fix"});
    EXPECT_EQ(read_file(path), class_listing(after));
  }
}

TEST(FixInProject, KeepsATrailingArrayLast) {
  const Scratch scratch;
  const std::string path =
      scratch.write("s.c", "typedef char Tail[4];\nstruct S { char a; double b, c, d; Tail data; };\n");
  run_ivarfit({"advise", path, "--fix", "--type", "S"});
  EXPECT_THAT(read_file(path), HasSubstr("{ double b, c, d; char a; Tail data; }"));
}

TEST(FixInProject, KeepsHardLinksAndExtendedAttributes) {
  const Scratch scratch;
  const std::string linked = scratch.write("a/s.c", wasteful);
  fs::create_hard_link(linked, scratch.path("other.txt"));
  run_ivarfit({"advise", linked, "--fix", "--type", "S"});
  EXPECT_NE(read_file(linked), wasteful);
  EXPECT_EQ(read_file(scratch.path("other.txt")), read_file(linked));

  const std::string tagged = scratch.write("b/s.c", wasteful);
#ifdef __APPLE__
  const auto tag = [&] { return setxattr(tagged.c_str(), "user.tag", "red", 3, 0, 0); };
  const auto tag_size = [&] { return getxattr(tagged.c_str(), "user.tag", nullptr, 0, 0, 0); };
#else
  const auto tag = [&] { return setxattr(tagged.c_str(), "user.tag", "red", 3, 0); };
  const auto tag_size = [&] { return getxattr(tagged.c_str(), "user.tag", nullptr, 0); };
#endif
  if (tag() != 0) GTEST_SKIP() << "no extended attributes here";
  run_ivarfit({"advise", tagged, "--fix", "--type", "S"});
  EXPECT_NE(read_file(tagged), wasteful);
  EXPECT_EQ(tag_size(), 3);
}

TEST(FixInProject, PatchesManyClassesInAFileWithAnOddName) {
  const Scratch scratch;
  const auto file = [](std::string_view ivars) {
    std::string text;
    for (int index = 0; index < 300; ++index)
      text += fmt::format("@interface C{0} : NSObject @end\n@implementation C{0} {{\n{1}}}\n@end\n", index,
                          ivars);
    return with_foundation(text);
  };
  const std::string path = scratch.write("a\tb.m", file("char a;\nid b;\nid c;\nchar d;\n"));
  const std::string patch = run_in(scratch.path(), {"advise", ".", "--patch"}).out;
  EXPECT_EQ(llvm::StringRef(patch).count("\n+char d;"), 300U);
  EXPECT_EQ(run({"git", "-C", scratch.path(), "apply"}, patch).status, 0);
  EXPECT_EQ(read_file(path), file("char a;\nchar d;\nid b;\nid c;\n"));
}

}  // namespace
}  // namespace ivarfit::test
