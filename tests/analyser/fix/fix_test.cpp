#include <llvm/ADT/StringExtras.h>

#include <filesystem>
#include <set>

#include "support/clang_sizes.h"
#include "support/helpers.h"
#include "support/random_source.h"

namespace ivarfit::test {
namespace {

namespace fs = std::filesystem;

std::map<std::string, std::string> files_in(const std::string& folder) {
  std::map<std::string, std::string> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder))
    files[entry.path().filename()] = read_file(entry.path());
  return files;
}

std::multiset<std::string> sorted_lines(llvm::StringRef text) {
  std::multiset<std::string> lines;
  for (const llvm::StringRef line : llvm::split(text, '\n')) lines.insert(line.str());
  return lines;
}

TEST(Fix, KeepsEveryPromiseByClangsOwnOutput) {
  std::size_t promises = 0;
  for (std::uint32_t seed = 1; seed <= 10; ++seed) {
    SCOPED_TRACE(seed);
    const Scratch scratch;
    const RandomProject project =
        write_random_project(scratch, seed, {.classes = 16, .classes_per_file = 1 + seed % 3});
    const std::string folder = scratch.path("project");
    const auto old_files = files_in(folder);
    const auto old_sizes = sizes_by_clang(project.sources, project.clang_include_folder);
    const std::string scope = seed % 2 == 0 ? "--all" : "--no-config";
    const Json advised = ivarfit_json({"advise", folder, scope});
    const Json fixed = ivarfit_json({"advise", folder, scope, "--fix"});
    const auto new_files = files_in(folder);
    const auto new_sizes = sizes_by_clang(project.sources, project.clang_include_folder);
    const auto instance_size = [&](const Json& type) {
      return static_cast<std::int64_t>((new_sizes.at(type["name"].text()) + 7) / 8 * 8);
    };

    for (const auto& [name, size] : old_sizes) EXPECT_LE(new_sizes.at(name), size) << name;
    // Each declaration has a line with its comment, so the same lines mean that none was lost or parted.
    for (const auto& [name, text] : old_files)
      EXPECT_EQ(sorted_lines(new_files.at(name)), sorted_lines(text)) << name;
    for (const Json& type : fixed["fixed"].items())
      EXPECT_EQ(instance_size(type), type["size"].number()) << type.dump();
    EXPECT_THAT(fixed["declined"].dump(), Not(HasSubstr("read again")));
    const std::vector<std::string> declined = names_in(fixed["declined"]);
    for (const Json& advice : advised["advice"].items()) {
      if (advice["reorders_only"].dump() != "true" ||
          std::ranges::count(declined, advice["name"].text()) != 0)
        continue;
      std::vector<Json> types = advice["subclasses"].items();
      types.push_back(advice);
      for (const Json& type : types)
        EXPECT_LE(instance_size(type), type["advised_malloc_size"].number()) << type.dump();
      ++promises;
    }
    EXPECT_THAT(ivarfit_json({"advise", folder, scope, "--fix"})["files"].items(), IsEmpty());
    EXPECT_EQ(files_in(folder), new_files);
  }
  EXPECT_GT(promises, 20U);
}

/// The text of one file after --fix. Its --patch must give the same.
std::string after_fix(const std::string& name, const std::string& text, std::vector<std::string> flags = {}) {
  const Scratch scratch;
  const std::string path = scratch.write(name, text);
  flags.insert(flags.begin(), {"advise", name, "--patch"});
  const Outcome patch = run_in(scratch.path(), flags);
  EXPECT_EQ(read_file(path), text);
  EXPECT_EQ(run({"git", "-C", scratch.path(), "apply", "--whitespace=nowarn"}, patch.out).status, 0)
      << patch.err << patch.out;
  const std::string patched = read_file(path);
  scratch.write(name, text);
  flags[2] = "--fix";
  EXPECT_EQ(run_in(scratch.path(), flags).status, 0);
  EXPECT_EQ(read_file(path), patched);
  return patched;
}

TEST(Fix, MovesCommentsAndVisibilityWithTheirIvars) {
  const auto file = [](std::string_view ivars) {
    return with_foundation(
        fmt::format("@interface A : NSObject {{ // ivars\n{}}}\n@end\n@implementation A\n@end", ivars));
  };
  EXPECT_EQ(after_fix("A.m", file(R"( @public
  /// Above.
  /* And
     above. */
  BOOL flag;  // Beside,
              // and continued.
 @private
  // MARK: - Objects
  __weak id a;
  NSArray<NSString *> *b;
  char last;
  char very_last;
)")),
            file(R"( @private
  // MARK: - Objects
  __weak id a;
  NSArray<NSString *> *b;
  char last;
  char very_last;
 @public
  /// Above.
  /* And
     above. */
  BOOL flag;  // Beside,
              // and continued.
)"));
}

TEST(Fix, KeepsTheFormOfTheFile) {
  EXPECT_EQ(after_fix("My Class.m",
                      "\xEF\xBB\xBF@import Foundation;\r\n@interface A : NSObject @end\r\n@implementation A "
                      "{\r\n\tchar a; // é\r\n\tid b;\r\n\tid c;\r\n\tchar d;\r\n}\r\n@end"),
            "\xEF\xBB\xBF@import Foundation;\r\n@interface A : NSObject @end\r\n@implementation A "
            "{\r\n\tchar a; // é\r\n\tchar d;\r\n\tid b;\r\n\tid c;\r\n}\r\n@end");
  EXPECT_EQ(after_fix("s.c", "struct S { char a; /* b */ double b; char c; };\n", {"--type", "S"}),
            "struct S { char a; char c; /* b */ double b; };\n");
}

TEST(Fix, KeepsACommentAboveItsFieldBesideALineOfTwo) {
  EXPECT_EQ(after_fix("s.c", "struct S {\n  char a;\n  // The name.\n  char *b;\n  char c; char d;\n};\n",
                      {"--type", "S"}),
            "struct S {\n  char a;\n  char c; char d;\n  // The name.\n  char *b;\n};\n");
}

TEST(Fix, SeesThroughTheSpacerThatClangAddsAfterALastBitField) {
  const auto file = [](std::string_view ivars) {
    return with_foundation(
        fmt::format("@interface A : NSObject {{ {} }} @end\n@implementation A {{ float f; }} @end\n", ivars));
  };
  EXPECT_EQ(after_fix("A.m", file("char a; long b; unsigned c : 30; short d : 5;")),
            file("char a; unsigned c : 30; long b; short d : 5;"));
}

TEST(Fix, PartsDeclaratorsOnlyWhereItMust) {
  EXPECT_EQ(after_fix("s.c", "struct S {\n  char a, *b, c;\n};\n", {"--type", "S"}),
            "struct S {\n  char a;\n  char c;\n  char *b;\n};\n");
  EXPECT_EQ(after_fix("s.c", "struct S { char a; double x, y, z; char b; };\n", {"--type", "S"}),
            "struct S { char a; char b; double x, y, z; };\n");
}

TEST(Fix, ReordersACxxRecordAroundItsMethods) {
  EXPECT_EQ(after_fix("s.cpp",
                      "class S {\n  char a = 1;\n public:\n  int get() const { return a; }\n  double b;\n "
                      "private:\n  char c;\n};\n",
                      {"--type", "S"}),
            "class S {\n  char a = 1;\n public:\n  int get() const { return a; }\n private:\n  char c;\n "
            "public:\n  double b;\n};\n");
}

struct Refusal {
  std::string file;
  std::string source;
  std::string reason;
};

TEST(Fix, DeclinesWhereOrderMayMatter) {
  const std::string s = "struct S { char a; double b; char c; };\n";
  const auto ivars = [](std::string_view before, std::string_view list) {
    return with_foundation(std::string(before) + class_with("S", list));
  };
  const std::vector<Refusal> refusals{
      {"a.m", ivars("", "char a;\n#if 1\nid b, c;\n#endif\nchar d;"), "#if among its fields"},
      {"a.m", ivars("#define PAIR id b; id c;\n", "char a; PAIR char d;"), "a macro declares b"},
      {"a.m", ivars("#define OPEN @public\n", "char a; id b, c; OPEN char d;"), "the macro OPEN"},
      {"a.mm", ivars("struct Lock { Lock(); long state; };\n", "char a; Lock b; id c; char d;"),
       "b is a C++ object"},
      {"a.m", ivars("", "unsigned a : 1; id b, c; unsigned d : 1;"), "two threads race"},
      {"a.m", with_foundation("@interface S : NSObject { char a; id b, c; char d; } @end"),
       "its layout is assumed"},
      {"a.c", "#pragma pack(4)\nstruct S { char a; int b; char c; int d; char e; };", "it is packed"},
      {"a.c", "struct S { char a; int : 0; double b; char c; };", "marks a place"},
      {"a.c", "struct H { char k; }; struct S { struct H head; double b, c, d; char e, f; };",
       "may be cast to"},
      {"a.c", s + "struct S s = {1, 2.0, 3};", "the initialiser at a.c:2"},
      {"a.c", s + "typedef struct S T;\nvoid f(void) { g((T){1}); }", "the initialiser at a.c:3"},
      {"a.c", s + "struct S all[] = {{.a = 1}, {1, 2}};", "the initialiser at a.c:2"},
      {"a.c", s + "typedef struct { int n; struct S s; } Outer;\nOuter o = {.s = {1, 2}};",
       "the initialiser at a.c:3"},
      {"a.c", s + "#define ONE {1, 2}\nstruct S s = ONE;", "the initialiser at a.c:3"},
      {"a.c", s + "#if 0\nstruct S *p, s = {1, 2};\n#endif", "the initialiser at a.c:3"},
      {"a.c", "struct S { char a; double b; char c; } s = {1, 2};", "the initialiser at a.c:1"},
      {"a.cpp", s + "S make();\nS make() { return {1, 2.0, 3}; }", "the brace list at a.cpp:3"},
      {"a.cpp", s + "void g(int, S);\nvoid f() { g(0, {1, 2.0}); }", "the brace list at a.cpp:3"},
      {"a.cpp", s + "void f(S s) { auto& [a, b, c] = s; }", "the structured binding at a.cpp:2"},
      {"a.cpp", s + "S s{.a = 1, .b = 2, .c = 3};", "the initialiser at a.cpp:2"},
      {"a.cpp", "struct S { char a; double b; char c; S() : b(a) {} };", "it has a constructor"},
      {"a.cpp", "struct S { char a = 1; double b = a; char c = b; };", "the initialiser of b"},
  };
  for (const auto& [file, source, reason] : refusals) {
    const Scratch scratch;
    scratch.write(file, source);
    const Outcome outcome = run_in(scratch.path(), {"advise", file, "--fix", "--type", "S"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr(reason)) << source;
    EXPECT_EQ(read_file(scratch.path(file)), source);
  }
}

TEST(Fix, AcceptsInitialisersThatNameTheirFields) {
  const std::string uses =
      "struct S zero = {0}, named = {.c = 1, .a = 2}, all[2] = {[1] = {.b = 1}};\nint other[] = {1, 2};\n"
      "struct S copy(struct S s) { int n[] = {3, 4}; return (struct S){.a = n[0]}; }\n";
  EXPECT_EQ(after_fix("s.c", "struct S { char a; double b; char c; };\n" + uses, {"--type", "S"}),
            "struct S { char a; char c; double b; };\n" + uses);
}

TEST(Fix, SaysThatAHolderOnlyGained) {
  const Scratch scratch;
  const std::string path =
      scratch.write("s.c", "struct S { char a; double b; char c; };\nstruct Pair { struct S one, two; };\n");
  const Json fixed = ivarfit_json({"advise", path, "--fix", "--type", "S"})["fixed"];
  EXPECT_EQ(fixed.named("S")["reordered"].dump(), "true");
  EXPECT_EQ(fixed.named("Pair")["reordered"].dump(), "false");
  EXPECT_EQ(fixed.named("Pair")["size"].number(), 32);
}

TEST(Fix, LeavesAStructThatIsNotNamed) {
  const Scratch scratch;
  scratch.write("s.c", "struct S { char a; double b; char c; };\n");
  EXPECT_THAT(run_in(scratch.path(), {"advise", "s.c", "--fix"}).out, HasSubstr("pass --type S"));
  EXPECT_THAT(run_in(scratch.path(), {"advise", "s.c", "--fix", "--type", "*"}).out,
              HasSubstr("no file changed"));
}

TEST(Fix, LooksBeyondItsInputs) {
  const Scratch scratch;
  scratch.write("A.h", with_foundation("@interface A : NSObject { char a; id b, c; char d; } @end\nstruct S "
                                       "{ char a; double b; char c; };\n"));
  scratch.write("A.m", "#import \"A.h\"\n@implementation A @end\n");
  scratch.write("far/B.m",
                "#import \"A.h\"\n@interface B : A @end\n@implementation B @end\nstruct S s = {1, 2};\n");
  const std::string text =
      run_in(scratch.path(), {"advise", "A.m", "--fix", "--type", "A", "--type", "S"}).out;
  EXPECT_THAT(text, HasSubstr("its subclass B at far/B.m:2 could grow"));
  EXPECT_THAT(text, HasSubstr("the initialiser at far/B.m:4"));
  EXPECT_THAT(run_in(scratch.path(), {"advise", "A.m", "--fix", "--with", "far"}).out,
              HasSubstr("Changed A.h"));
}

TEST(Fix, DropsAChangeThatDoesNotReadBack) {
  const Scratch scratch;
  const std::string source =
      "struct S { enum __attribute__((packed)) E { On } a; double b, c, d; enum E e, f; };\n";
  scratch.write("s.c", source);
  EXPECT_THAT(run_in(scratch.path(), {"advise", "s.c", "--fix", "--type", "S"}).out,
              HasSubstr("read again with the change"));
  EXPECT_EQ(read_file(scratch.path("s.c")), source);
}

TEST(Fix, WritesThroughLinksAndKeepsPermissions) {
  const Scratch scratch;
  const std::string source = with_foundation(class_with("A", "char a; id b, c; char d;"));
  const std::string real = scratch.write("real/A.m", source);
  fs::create_symlink(real, scratch.path("Link.m"));
  fs::permissions(real, fs::perms::owner_read);
  EXPECT_THAT(run_ivarfit({"advise", scratch.path("Link.m"), "--fix"}).out, HasSubstr("is read-only"));
  fs::permissions(real, fs::perms::owner_all);
  EXPECT_EQ(run_ivarfit({"advise", scratch.path("Link.m"), "--fix"}).status, 0);
  EXPECT_TRUE(fs::is_symlink(scratch.path("Link.m")));
  EXPECT_NE(read_file(real), source);
  EXPECT_EQ(fs::status(real).permissions(), fs::perms::owner_all);
  EXPECT_EQ(files_in(scratch.path("real")).size(), 1U);
}

TEST(Fix, ChangesNoFileWhenItFails) {
  const Scratch scratch;
  scratch.write("A.m", with_foundation(class_with("A", "char a; id b, c; char d;")));
  scratch.write("B.m",
                with_foundation(class_with("B", "char a; id b, c; char d;")) + std::string(200'000, '\n'));
  const auto before = files_in(scratch.path());
  // The limit on a file's size lets A.m be written, and not B.m.
  const Outcome full = run({"bash", "-c", R"(trap '' XFSZ; ulimit -f 100; exec "$0" advise "$1" --fix)",
                            ivarfit_program(), scratch.path()});
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.err, HasSubstr("no file was changed"));
  EXPECT_EQ(run_ivarfit({"advise", scratch.path(), scratch.path("missing.m"), "--fix"}).status, 2);
  EXPECT_EQ(run_ivarfit({"advise", scratch.path(), "--fix", "-o", scratch.path("no/such/folder")}).status, 2);
  EXPECT_EQ(run_ivarfit({"advise", "-", "--fix"}, before.at("A.m")).status, 2);
  EXPECT_EQ(files_in(scratch.path()), before);
}

}  // namespace
}  // namespace ivarfit::test
