// Files as people bring them, and the files that a run must leave alone.

#include <filesystem>

#include "support/helpers.h"

namespace ivarfit::test {
namespace {

using Words = std::vector<std::string>;

TEST(Output, NeverReplacesWhatTheRunReads) {
  const Scratch scratch;
  scratch.write("src/A.m", with_foundation("#import \"fields.def\"\n" + class_with("A", "int a;")));
  for (const char* name : {"src/fields.def", "prefix.txt", "other.yml", ".ivarfit.yml", "App.xcconfig"})
    scratch.write(name, "\n");
  scratch.write("named.yml", "counts: counts.csv\n");
  scratch.write("counts.csv", "A,1\n");
  scratch.write("dump.txt", "0x7000: 0x0100000100008229\n");
  scratch.write("saved/r.json", run_in(scratch.path(), {"list", "src", "--format", "json"}).out);
  std::filesystem::create_symlink("saved/r.json", scratch.path("link.json"));
  std::filesystem::create_symlink("src/A.m", scratch.path("link.txt"));
  std::filesystem::create_hard_link(scratch.path("saved/r.json"), scratch.path("twin.json"));
  for (const Words& call :
       std::vector<Words>{{"diff", "saved/r.json", "src", "-o", "./saved/../saved/r.json"},
                          {"list", "saved/r.json", "-o", "link.json"},
                          {"list", "saved/r.json", "-o", "twin.json"},
                          {"list", "saved", "-o", "saved/r.json"},
                          {"list", "src", "--with", "saved/r.json", "-o", "saved/r.json"},
                          {"list", "src", "-o", "src/fields.def"},
                          {"list", "src", "-o", "link.txt"},
                          {"list", "src", "-o", "App.xcconfig"},
                          {"list", "src", "-o", ".ivarfit.yml"},
                          {"show", "src", "--counts", "counts.csv", "-o", "counts.csv"},
                          {"advise", "src", "--config", "named.yml", "-o", "counts.csv"},
                          {"diff", "src", "src", "--counts", "counts.csv", "-o", "counts.csv"},
                          {"decode", "src", "--type", "A", "--dump", "dump.txt", "-o", "dump.txt"},
                          {"sizeof", "int", "--include", "prefix.txt", "-o", "prefix.txt"},
                          {"malloc-size", "1", "--config", "other.yml", "-o", "other.yml"}}) {
    SCOPED_TRACE(testing::PrintToString(call));
    const std::string before = read_file(scratch.path(call.back()));
    const Outcome outcome = run_in(scratch.path(), call);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("will not write a report over"));
    EXPECT_EQ(read_file(scratch.path(call.back())), before);
  }
  const std::string report = scratch.path("saved/r.json");
  EXPECT_EQ(run({"sh", "-c", R"("$0" list - -o "$1" <"$1")", ivarfit_program(), report}).status, 2);
  // Beside source, an earlier report is no input.
  EXPECT_EQ(run_in(scratch.path(), {"list", ".", "-o", report}).status, 0);
}

TEST(Output, EscapesControlCharactersInEveryFormat) {
  const Scratch scratch;
  const std::string name = "a\x1b[2J\u009b2J\a\r.m";
  scratch.write("old/" + name, with_foundation(class_with("A", "char a;")));
  scratch.write("new/" + name, with_foundation(class_with("A", "char a; double b; char c;")));
  for (const std::string format : {"text", "json", "csv", "markdown", "html", "xcode", "sarif"}) {
    for (const Words& call : {Words{"show", "new"}, Words{"diff", "old", "new"}}) {
      Words words = call;
      words.insert(words.end(), {"--format", format});
      const Outcome outcome = run_in(scratch.path(), words);
      for (const char* control : {"\x1b", "\u009b", "\a", "\r"})
        EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr(control))) << format;
    }
  }
  EXPECT_THAT(run_in(scratch.path(), {"show", "new"}).out, HasSubstr(R"(a\u001b[2J\u009b2J\u0007\u000d.m)"));
  EXPECT_EQ(ivarfit_json({"list", scratch.path("new")})["types"].named("A")["file"].text(),
            scratch.path("new/" + name));
}

std::string as_utf16(std::string_view ascii, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char character : ascii)
    bytes += big_endian ? std::string{'\0', character} : std::string{character, '\0'};
  return bytes;
}

TEST(TextInput, IsReadInEveryEncodingOrRefusedWithTheCause) {
  const Scratch scratch;
  const std::string source = scratch.write("A.m", with_foundation(class_with("A", "int a;")));
  const std::vector<std::pair<std::string, Words>> inputs{
      {"class\tcount\r\nA\t1200\r\n", {"list", source, "--counts"}},
      {"arch: arm64_32\r\n", {"list", source, "--config"}},
      {"0x7000: 0x0100000100008229 0x0000000000000012\r\n", {"decode", source, "--type", "A", "--dump"}}};
  for (const auto& [text, call] : inputs) {
    const auto with = [&](std::string_view bytes) {
      Words words = call;
      words.push_back(scratch.write("input", bytes));
      return run_ivarfit(words);
    };
    const Outcome plain = with(text);
    ASSERT_EQ(plain.status, 0) << plain.err;
    for (const std::string& bytes : {"\xEF\xBB\xBF" + text, as_utf16(text, false), as_utf16(text, true)})
      EXPECT_EQ(with(bytes).out, plain.out) << text;
    EXPECT_THAT(with("{\\rtf1\\ansi\n" + text + "}").err, HasSubstr("input: it is rich text"));
    EXPECT_THAT(with("PK\3\4" + text).err, HasSubstr("input: it is a spreadsheet"));
    EXPECT_THAT(with(as_utf16(text, false).substr(2)).err, HasSubstr("input: it holds NUL bytes"));
  }
}

}  // namespace
}  // namespace ivarfit::test
