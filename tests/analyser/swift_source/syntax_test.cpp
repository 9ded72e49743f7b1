#include <fmt/ranges.h>

#include <string>
#include <tuple>
#include <vector>

#include "support/error.h"
#include "support/helpers.h"
#include "swift/syntax/objc_names.h"
#include "swift/syntax/parser.h"
#include "swift_reading.h"

namespace ivarfit::test {
namespace {

namespace syntax = swift::syntax;

/// "A{a b B{c}}": the types, with their stored properties and cases.
std::string outline_of(const syntax::Members& members) {
  std::vector<std::string> parts;
  for (const syntax::Property& property : members.properties) {
    if (property.is_stored()) parts.emplace_back(property.name);
  }
  for (const syntax::Case& element : members.cases) parts.emplace_back(element.name);
  for (const syntax::TypeDeclaration& type : members.types)
    parts.push_back(fmt::format("{}{}{{{}}}", type.name, type.fault ? "!" : "", outline_of(type.members)));
  return fmt::format("{}", fmt::join(parts, " "));
}

TEST(SwiftSyntax, FindsWhatIsStoredAmongEverythingElse) {
  const std::vector<std::pair<std::string, std::string>> members{
      {"var a, b: Int, c = 1; let (d, (e, _)) = (1, (2, 3))", "a b c d e"},
      {"static var a = 1\nclass var b: Int { 1 }\nvar c: Int { get { 1 } set {} }\noverride var d: Int { "
       "didSet {} }",
       ""},
      {"var a = 0 { didSet {} }\nvar b: Int\n{\nwillSet(new) {}\n}\nvar c = f { didSet }", "a b c"},
      {"var a = Dictionary<String, Int>(), b = 1 < 2, c = 3 > 4", "a b c"},
      {"var a = x\n  .y()\n  + 1 ??\n  z\nvar b = c as? T\nlet `default` = .some", "a b default"},
      {"let a = if x, y { 1 }\nelse { 2 }\nlet b = 1", "a b"},
      {"let a = x\n#if os(iOS)\n.y()\n#endif\nlet b = 1", "a b"},
      {R"x(let a = "\("}" + "\(f(")"))") {"; let b = #"\(")"#; let c = #"""#)x", "a b c"},
      {"let a = \"\"\"\n  } \" \\(\n1) \\\"\"\"\n  \"\"\"\nlet b = 1", "a b"},
      {"let a = /[\"{(]/; let b = #/\n}/ \n/#; let c = x / y / (z); let d = f(/, 1) / 2", "a b c d"},
      {"/* { /* } */ var x = 1 */ var a = 1 // }", "a"},
      {"nonisolated(unsafe) private(set) var a: @Sendable (sending Int) async throws(E) -> Void\nweak let b: "
       "T?",
       "a b"},
      {"@Unheard(of: { 1 }) @A.B<C> var a: [4 of Int]\nvar b: any ~Copyable & P\nvar c: Swift::Int", "a b c"},
      {"static func < (a: S, b: S) -> Bool { let x = 1 }\nstatic func ==<T>(a: T, b: T) -> Bool { true "
       "}\nvar a = 1",
       "a"},
      {"init?<each T>(_ a: repeat each T, b: Int = f(1, 2), c: Int...) where T: P {}\nsubscript(i: Int)\n-> "
       "Int { 1 }\ndeinit {}",
       ""},
      {"var actor = 1, open = 2\nvar optional: Int\nactor B {}\nfinal class C: D<E>, @unchecked F where E == "
       "G {}",
       "actor open optional B{} C{}"},
      {"enum E: Int { case a = -1, b\nindirect case c(x: Int = 1, _ y: E), `d` }", "E{a b c d}"},
      {"#if compiler(>=99)\n?? not Swift\n#elseif os(iOS)\nvar a = 1\n#else\nvar b = 1\n#endif", "a"},
      {"#if hasAttribute(x)\n@x\n#endif\nvar a = 1\n#warning(\"b\")", "a"},
      {"var é = 1, 名前: String, \xC2\xA0"
       "c = 2",
       "é 名前 c"},
  };
  for (const auto& [text, stored] : members) {
    const syntax::File file = syntax::parse_file("", fmt::format("struct S {{\n{}\n}}", text), {});
    EXPECT_EQ(outline_of(file.top), fmt::format("S{{{}}}", stored)) << text;
    EXPECT_THAT(file.faults, IsEmpty()) << text;
  }
}

TEST(SwiftSyntax, LosesOnlyTheDeclarationAtFault) {
  const std::vector<std::tuple<std::string, std::string, std::string>> faults{
      {"struct B {\n  func f() {\n}", "B!{}", "never closed"},
      {"struct B {\n  var b = f(\n}", "B!{b}", "'(' is never closed"},
      {"struct B {\n  }\n}", "B!{}", "closes nothing"},
      {"struct B {\n  var b = \"text\n}", "B!{b}", "string is never closed"},
      {"struct B {\n  var b:\n  var c = 1\n}", "B!{b c}", "incomplete"},
      {"struct B {\n  vra b = 1\n}", "B!{}", "'vra' was not expected"},
      {"struct B {\n<<<<<<< HEAD\n  var b = 1\n}", "B!{b}", "'<' was not expected"},
      {"struct B {\n#if DEBUG\n}", "B!{}", "no #endif"},
      {"struct B: {\n}", "B!{}", "does not parse"},
      {"strct B {\n}", "", "'strct' was not expected"},
  };
  for (const auto& [text, outline, message] : faults) {
    const syntax::File file = syntax::parse_file(
        "", fmt::format("struct A {{ var a = 1 }}\n{}\nstruct C {{ var c = 1 }}", text), {});
    EXPECT_EQ(outline_of(file.top), fmt::format("A{{a}} {}{}C{{c}}", outline, outline.empty() ? "" : " "))
        << text;
    EXPECT_THAT(file.faults, ElementsAre(testing::Field(&syntax::Fault::message, HasSubstr(message))))
        << text;
  }
}

TEST(SwiftSyntax, ReportsAFaultAndStillSizesTheRest) {
  const Report report =
      read_swift("struct A { var a = 1 }\nstruct B {\n  var b: \n}\nstruct C { var b: B }\n");
  EXPECT_EQ(verdict_on(report, "A"), "8 exact");
  EXPECT_EQ(verdict_on(report, "B"), "unknown");
  EXPECT_EQ(verdict_on(report, "C"), "unknown");
  EXPECT_THAT(report.problems, ElementsAre(testing::Field(&Remark::text, HasSubstr("File.swift:3: "))));
}

TEST(SwiftSyntax, PassesOverTheStatementsOfAScript) {
  const syntax::File file = syntax::parse_file(
      "", "#!/usr/bin/swift\nguard x,\n let y = z else { exit(1) }\nfor a in b { }\nprint(1)\nstruct A {}\n",
      {});
  EXPECT_EQ(outline_of(file.top), "A{}");
  EXPECT_THAT(file.faults, IsEmpty());
}

TEST(SwiftSyntax, GivesTheSameLinesHoweverTheFileWasSaved) {
  for (const std::string_view line_end : {"\n", "\r\n", "\r"}) {
    const syntax::File file = syntax::parse_file(
        "", fmt::format("\xEF\xBB\xBF// a{0}struct A {{{0}  var a = 1{0}}}", line_end), {});
    const syntax::Property& property = file.top.types.at(0).members.properties.at(0);
    EXPECT_EQ(std::pair(property.line, property.column), std::pair(3U, 7U));
    EXPECT_EQ(property.whole, "var a = 1");
  }
}

TEST(SwiftSyntax, RefusesOrGivesUpOnEndlessNesting) {
  const auto repeated = [](std::string_view piece) {
    return fmt::format("{}", fmt::join(std::vector(5000, piece), ""));
  };
  for (const std::string_view piece : {"(", "struct A {", "\"\\(", "#if A\n"})
    EXPECT_THROW(syntax::parse_file("", repeated(piece), {}), Error) << piece;
  for (const std::string& member :
       {": " + repeated("A<"), ": A" + repeated("?"), ": " + repeated("() -> ") + "A", "= a" + repeated(".b"),
        "= " + repeated("try ") + "a", "= a" + repeated(" ?? a")})
    EXPECT_EQ(verdict_on(read_swift(fmt::format("struct S {{ var a {} }}", member)), "S"), "unknown");
}

TEST(SwiftSyntax, ListsWhatObjectiveCSees) {
  const syntax::File file = syntax::parse_file("", R"(
    class Plain: Codable {}
    class View: UIView {}
    @objc(EXChild) class Child: View {}
    private class Hidden: NSObject {}
    protocol Native {}
    @objc protocol Seen: NSObjectProtocol { var a: Int { get set } }
    @objc enum Mode: UInt8 { case fast, slow }
  )",
                                               {});
  std::vector<std::string> names;
  for (const ObjcExport& each : syntax::objc_exports(std::vector{&file}))
    names.push_back(each.name + each.raw_type);
  EXPECT_THAT(names, ElementsAre("View", "EXChild", "Seen", "ModeUInt8"));
}

TEST(SwiftSyntax, TellsPastedSwiftFromC) {
  for (const std::string_view text : {"struct A { var a: Int }", "enum E: Int { case a }",
                                      "class A { let a = 1 }", "struct A {}\nstruct B {}\nenum E { case a }"})
    EXPECT_TRUE(syntax::is_plainly_swift(text)) << text;
  for (const std::string_view text :
       {"struct A { int var; };", "enum E : int { a };", "// let a = 1\nstruct A {};",
        "typedef int var; var a = 1;", "int a, b, c, d, e; struct A { int f(int); };"})
    EXPECT_FALSE(syntax::is_plainly_swift(text)) << text;
}

}  // namespace
}  // namespace ivarfit::test
