#include <string>

#include "swift_reading.h"

namespace ivarfit::test {
namespace {

TEST(SwiftLookup, GoesFromTheInnermostScopeOutwards) {
  const Report report = read_swift(R"(
    struct Value { var a: Int }
    struct Outer<T> { struct Inner { var a: T }; typealias Twice = (T, T) }
    class Base<T> { typealias Item = T; struct Value { var a: Int8 } }
    protocol Sized { typealias Unit = Int16 }
    extension Sized { typealias Half = Int8 }
    typealias Both<A> = (A, Value)
    extension Nested.Later { struct Deepest { var a: Int32 } }
    extension Nested { struct Later {} }
    extension String { struct Tag { var a: Int16 } }
    struct Nested { struct Value { var a: Int16 }; var a: Value }
    struct Parts { var a: Outer<Int8>.Inner, b: Outer<Int8>.Twice }
    class Heir: Base<Int32> { var a: Item = 0; var b: Value? }
    struct Adopter: Sized { var a: Unit, b: Half }
    struct Aliased { var a: Both<Int8> }
    struct Extended { var a: Nested.Later.Deepest, b: String.Tag }
    struct Shadowing { struct Int {}; var a: Int, b: Swift.Int }
    protocol Drawing {}
    typealias Canvas = Drawing & Base<Int>
    class Composed: Canvas { var a: Int8 = 0 }
    class Root: Drawing { var a: Drawing & Sendable }
    typealias Loop = Loop?
    struct Looping { var a: Loop }
  )");
  for (const auto& [name, verdict] : Files{{"Nested", "2 exact"},
                                           {"Parts", "3 exact"},
                                           {"Heir", "22 exact"},
                                           {"Adopter", "3 exact"},
                                           {"Aliased", "16 exact"},
                                           {"Extended", "6 exact"},
                                           {"Shadowing", "8 exact"},
                                           {"Composed", "17 exact"},
                                           {"Root", "56 exact"},
                                           {"Looping", "unknown"}})
    EXPECT_EQ(verdict_on(report, name), verdict) << name;
}

TEST(SwiftLookup, KeepsPrivateTypesToTheirFiles) {
  const Report report =
      read_files({{"A.swift", "private struct Row { var a: Int8 }\nstruct A { private var a: Row }"},
                  {"B.swift", "private struct Row { var a: Int }\nstruct B { private var a: Row }"},
                  {"C.swift", "struct C { var a: Row }"}});
  EXPECT_EQ(verdict_on(report, "A"), "1 exact");
  EXPECT_EQ(verdict_on(report, "B"), "8 exact");
  EXPECT_EQ(verdict_on(report, "C"), "unknown");
}

TEST(SwiftLookup, DoubtsNamesakesOfTargetsThatItCannotTellApart) {
  const Files files{
      {"Mac/Model/Row.swift", "struct Row { var a: Int }\nstruct Data { var a: Int8 }\nclass Store {}"},
      {"Mac/Model/Near.swift", "struct Near { var a: Row }"},
      {"Mac/Views/Far.swift",
       "struct Far { var a: Row }\nstruct Shadowed { var a: Data }\nstruct Holder { var a: Store }"},
      {"iOS/Row.swift", "struct Row { var a: Int8 }\nclass Store {}"}};
  const Report report = read_files(files);
  EXPECT_EQ(verdict_on(report, "Near"), "8 exact");
  EXPECT_EQ(verdict_on(report, "Far"), "8 assumed");
  EXPECT_EQ(verdict_on(report, "Shadowed"), "1 assumed");
  EXPECT_EQ(verdict_on(report, "Holder"), "8 exact");
  EXPECT_EQ(verdict_on(read_files(files, {}, "Mac"), "Far"), "8 exact");
}

TEST(SwiftLookup, ReadsTheRestOfTheProjectForOneFile) {
  const Report report = read_files({{"package.json", "{}"},
                                    {"A.swift", "struct A { var a: B }"},
                                    {"More/B.swift", "struct B { var a: Int16 }"}},
                                   {}, "A.swift");
  EXPECT_EQ(verdict_on(report, "A"), "2 exact");
  EXPECT_THROW(swift_type(report, "B"), std::runtime_error);
}

TEST(SwiftLookup, NeverTakesAGuessAboutAMissingModuleForExact) {
  const Report report = read_swift(R"(
    import Logging
    struct A { var a: Thing }
    struct B { weak var a: UnheardDelegate? }
    struct C { var a: any Unheard }
    struct D { var a: Logger }
    class E: Unheard { override init() {}; var a = 1 }
    class F: Unheardable { var a = 1 }
    protocol P: Missing {}
    struct G { var a: P }
    struct H { var a: [Unheard], b: (Unheard) -> Void }
  )");
  for (const auto& [name, verdict] : Files{{"A", "unknown"},
                                           {"B", "16 assumed"},
                                           {"C", "40 assumed"},
                                           {"D", "8 assumed"},
                                           {"E", "8 over Unheard exact"},
                                           {"F", "24 assumed"},
                                           {"G", "40 assumed"},
                                           {"H", "24 exact"}})
    EXPECT_EQ(verdict_on(report, name), verdict) << name;
  EXPECT_THAT(swift_type(report, "A").doubts.at(0).remedy, HasSubstr("Logging"));
}

TEST(SwiftLookup, ReadsInterfaces) {
  const std::string interface = R"(// swift-module-flags: -enable-library-evolution -module-name Kit
import Swift
@frozen public struct Point {
  @_hasStorage public var x: Swift.Int32 { get set }
  internal var y: Swift.Int8
  public var length: Swift.Double { get }
}
public struct Hidden { public var x: Swift.Int }
public protocol Listener : AnyObject {}
#if compiler(>=5.3) && $Feature
public typealias Count = Swift.Int16
#endif
)";
  const Files files{
      {"App/A.swift",
       "import Kit\nstruct A { var a: Point, b: Kit.Count, c: Listener }\nstruct B { var a: Hidden }"},
      {"Kit.framework/Modules/Kit.swiftmodule/arm64-apple-ios.swiftinterface", interface},
      {"Kit.framework/Modules/Kit.swiftmodule/arm64-apple-macos.swiftinterface", "// -module-name Kit\n"}};
  const Report report = read_files(files, {.with = {"Kit.framework"}}, "App");
  EXPECT_EQ(verdict_on(report, "A"), "24 exact");
  EXPECT_EQ(verdict_on(report, "B"), "unknown");
  EXPECT_THAT(report.problems, IsEmpty());
}

TEST(SwiftLookup, PrefersAModulesSourceToItsInterface) {
  const Report report = read_files(
      {{"Package.swift", "let package = Package(name: \"Kit\", targets: [.target(name: \"Kit\")])"},
       {"Sources/Kit/A.swift", "public class Base<T> { var a: T }\npublic class Heir: Base<Int> {}"},
       {"Built/Kit.swiftinterface",
        "// -module-name Kit\npublic class Base<T> {}\npublic class Heir: Kit.Base<Swift.Int> {}"}});
  EXPECT_EQ(verdict_on(report, "Heir"), "24 exact");
}

TEST(SwiftLookup, KnowsWhatWidgetsAndIntentsLeaveUnsaid) {
  const Report report = read_swift(R"(
    import AppIntents
    import WidgetKit
    struct Simple { var a: Int16 }
    struct Provider: TimelineProvider { func placeholder(in context: Context) -> Simple {} }
    struct Shown { var entry: Provider.Entry }
    struct Intent: WidgetConfigurationIntent { @Parameter(title: "") var a: String }
  )");
  EXPECT_EQ(verdict_on(report, "Shown"), "2 exact");
  EXPECT_EQ(verdict_on(report, "Intent"), "8 exact");
}

TEST(SwiftLookup, SeesTheProjectsObjectiveC) {
  const std::string header = with_foundation(R"(
    typedef NS_ENUM(uint8_t, EXMode) { EXModeA };
    typedef NS_OPTIONS(NSUInteger, EXFlags) { EXFlagsA = 1 } NS_SWIFT_NAME(Base.Flags);
    typedef enum { EXPlainA } EXPlain;
    typedef struct { short a; char b; } EXPair;
    struct EXSwitch { BOOL on; };
    typedef unsigned short EXCount;
    typedef NSString *EXText;
    typedef NSString *EXKey NS_TYPED_ENUM;
    typedef void (^EXHandler)(int);
    struct Data { char a; };
    @protocol EXDelegate <NSObject> @end
    NS_SWIFT_NAME(Base) @interface EXBase : NSObject { int _a; }
    + (instancetype)sharedBase;
    @end
  )");
  const Files members{{"var a: EXMode", "1 exact"},        {"var a = EXMode(rawValue: 0)", "2 exact"},
                      {"var a: Base.Flags", "8 exact"},    {"var a: EXPlain", "4 exact"},
                      {"var a: EXPair?", "5 exact"},       {"var a: EXSwitch?", "1 exact"},
                      {"var a: EXCount", "2 exact"},       {"var a: EXText", "16 exact"},
                      {"var a: EXKey?", "8 exact"},        {"var a: EXHandler?", "16 exact"},
                      {"var a: Data", "16 exact"},         {"weak var a: EXDelegate?", "8 exact"},
                      {"var a = Base.shared()", "8 exact"}};
  std::string text = "import Foundation\nclass Heir: Base { var b: Int8 = 0 }\n";
  for (std::size_t index = 0; index < members.size(); ++index)
    text += fmt::format("struct S{} {{ {} }}\n", index, members[index].first);
  const Report report = read_files(
      {{"EX.h", header}, {"EX.m", "#import \"EX.h\"\n@implementation EXBase @end"}, {"A.swift", text}});
  for (std::size_t index = 0; index < members.size(); ++index)
    EXPECT_EQ(verdict_on(report, fmt::format("S{}", index)), members[index].second) << members[index].first;
  EXPECT_EQ(verdict_on(report, "Heir"), "13 exact");
}

TEST(SwiftCommands, TakePastedSwift) {
  const Json shown = ivarfit_json({"show", "-"}, "struct A { var a: Int?; var b = true }");
  EXPECT_EQ(shown["types"].named("A")["size"].number(), 10);
  const Json measured = ivarfit_json({"sizeof", "-x", "swift", "Int?"});
  EXPECT_EQ(std::pair(measured["size"].number(), measured["stride"].number()),
            (std::pair<std::int64_t, std::int64_t>(9, 16)));
  EXPECT_EQ(ivarfit_json({"sizeof", "enum E { case a(Int32), b }"})["size"].number(), 5);
  EXPECT_THAT(run_ivarfit({"sizeof", "-x", "swift", "Unheard"}).err, HasSubstr("no input declares Unheard"));
}

TEST(SwiftCommands, FailTheGateWhenAClassGrows) {
  const Scratch scratch;
  scratch.write("old/A.swift", "final class A { var a = 1 }");
  scratch.write("new/A.swift", "final class A { var a = 1, b = \"\" }");
  const Outcome outcome = run_in(scratch.path(), {"diff", "old", "new"});
  EXPECT_EQ(outcome.status, 1) << outcome.out << outcome.err;
}

}  // namespace
}  // namespace ivarfit::test
