// The sizes of the exact rows are those that Swift 6.0.3 gives.
#include <string>
#include <vector>

#include "swift_reading.h"

namespace ivarfit::test {
namespace {

constexpr std::string_view storage_prelude = R"(
import Foundation
enum Mode: Int { case a, b }
enum Event { case key(Int32), none }
struct Pair { var a: Int32 = 0, b: Int8 = 0
  static let empty = Pair()
  static let count: Int16 = 2
  static func make() -> Pair? { nil }
  static func either(a: Int) -> Int8 { 0 }
  static func either(b: Int) -> Int16 { 0 }
  static func overloaded(_ a: Int) -> Int8 { 0 }
  static func overloaded(_ a: String) -> Int16 { 0 } }
struct Checked { var a = 0; init() {}; init?(text: String) { nil } }
struct Box<T> { var value: T }
class Object { static let shared = Object(); var small: Int8 = 0; var other: Int? }
protocol Delegate: AnyObject {}
func several<T>(_ a: T) -> [T] { [a] }
func global() -> Float { 0 }
@propertyWrapper struct Clamped<T> { var wrappedValue: T; var flag = false }
@propertyWrapper struct Maybe<T> { var wrappedValue: T? { nil }; var seed: T? }
@propertyWrapper final class Shared<T> { var wrappedValue: T { fatalError() } }
@globalActor actor Background { static let shared = Background() }
)";

struct StorageCase {
  std::string_view member;
  std::string_view verdict;
};

/// Each member stands alone in a struct of its own.
void expect_struct_verdicts(const std::vector<StorageCase>& cases, std::string_view more = {}) {
  std::string text = fmt::format("{}{}\n", storage_prelude, more);
  for (std::size_t index = 0; index < cases.size(); ++index)
    text += fmt::format("struct S{} {{ {} }}\n", index, cases[index].member);
  const Report report = read_swift(text);
  EXPECT_THAT(report.problems, IsEmpty());
  for (std::size_t index = 0; index < cases.size(); ++index)
    EXPECT_EQ(verdict_on(report, fmt::format("S{}", index)), cases[index].verdict) << cases[index].member;
}

TEST(SwiftStorage, InfersTypesFromInitialValues) {
  expect_struct_verdicts({
      {"var a = -1", "8 exact"},
      {"var a = \"x\", b = true", "17 exact"},
      {"var a = [1], b = [\"a\": 1], c = [String: Int?]()", "24 exact"},
      {"var a = (1, x: false)", "9 exact"},
      {"var (a, b) = (true, 1.5)", "16 exact"},
      {"var a = 2 * Float(3) + 1", "4 exact"},
      {"var a = 1 << Pair.count", "8 exact"},
      {"var a = Pair.count > 1 ? Pair.count : 0", "2 exact"},
      {"var a = 0..<3", "16 exact"},
      {"var a = 1 as UInt8", "1 exact"},
      {"var a = global() as? Int", "9 exact"},
      {"var a = Int(\"1\")", "9 exact"},
      {"var a = Int8(\"1\") ?? 0", "1 exact"},
      {"var a = Int16(exactly: 1.5)", "3 exact"},
      {"var a = Int32.max", "4 exact"},
      {"var a = Mode.a", "1 exact"},
      {"var a = Mode.a.rawValue", "8 exact"},
      {"var a = Event.key(1)", "5 exact"},
      {"var a = Pair.init(a: 1)", "5 exact"},
      {"var a = Pair.empty.a", "4 exact"},
      {"var a = Pair.make()", "6 exact"},
      {"var a = Pair.make()!", "5 exact"},
      {"var a = Pair.make()?.a", "5 exact"},
      {"var a = Pair.either(b: 1)", "2 exact"},
      {"var a = several(1)", "8 exact"},
      {"var a = Checked()", "8 exact"},
      {"var a = Checked(text: \"\")", "9 exact"},
      {"var a = Box(value: true)", "1 exact"},
      {"var a = Box<Int16>(value: 1)", "2 exact"},
      {"var a = Object.shared.other", "9 exact"},
      {"var a = Self.b; static let b: Int8 = 1", "1 exact"},
      {"var a = { (b: Int) in b }", "16 exact"},
      {"var a = { () -> Int8 in 1 }()", "1 exact"},
      {"var a = { var b = Pair(); b.a = 1; return b }()", "5 exact"},
      {"var a = { let global: Int8 = 1; return global }()", "1 exact"},
      {"var a = Int.self", "0 exact"},
      {"var a = CGRect.zero", "32 exact"},
      {"var a = Int(unheardOf())", "8 assumed"},
      {"var a = unheardOf() ?? 1", "8 assumed"},
      {"var a = Pair.overloaded(1)", "unknown"},
      {"var a = unheardOf()", "unknown"},
      {"var a = Self.b; static let b = c; static let c = b", "unknown"},
  });
}

TEST(SwiftStorage, StoresWhatModifiersAndWrappersAskFor) {
  expect_struct_verdicts({
      {"lazy var a = 1", "9 exact"},
      {"lazy var a: Int! = 1", "10 exact"},
      {"weak var a: Delegate?", "16 exact"},
      {"unowned let a: Object", "8 exact"},
      {"@Clamped var a: Int16", "3 exact"},
      {"@Clamped var a = 1.5", "9 exact"},
      {"@Clamped @Clamped var a: Int8", "3 exact"},
      {"@Maybe var a: Int32?", "5 exact"},
      {"@Shared var a: String", "8 exact"},
      {"@Background var a: Int8; @MainActor var b: Int8", "2 exact"},
      {"@NSManaged var a: Int", "0 exact"},
      {"@State var a = false", "16 exact"},
      {"@Injected var a: Int", "unknown"},
      {"#members(); var a = 1", "8 assumed"},
  });
}

TEST(SwiftStorage, FindsTheTypesOfEnvironmentValues) {
  const Report report = read_swift(R"(
    import SwiftUI
    final class Theme {}
    extension EnvironmentValues { @Entry var title = "" }
    struct A { @Environment(\.title) var a }
    struct B { @Environment(\.displayScale) var a }
    struct C { @Environment(Theme.self) var a }
    struct D { @Environment(\.unheardOf) var a }
  )");
  EXPECT_EQ(swift_type(report, "A").fields.at(0).size, 17);
  EXPECT_EQ(swift_type(report, "B").fields.at(0).size, 9);
  EXPECT_EQ(swift_type(report, "C").fields.at(0).size, 9);
  EXPECT_EQ(verdict_on(report, "D"), "unknown");
}

TEST(SwiftStorage, KnowsApplesMacrosAndDoubtsOthers) {
  const Report report = read_swift(R"(
    @attached(extension, conformances: P) macro Conforms() = #externalMacro(module: "M", type: "T")
    @Observable final class A { var a = 1; let b = 2; @ObservationIgnored var c = 3 }
    @Conforms @MainActor struct B { var a = 1 }
    @Reducer struct C { var a = 1 }
    @Model final class D { var a: String }
  )");
  std::vector<std::string> names;
  for (const Field& field : swift_type(report, "A").fields) names.push_back(field.name.str());
  EXPECT_THAT(names, ElementsAre("_a", "b", "c", "_$observationRegistrar"));
  EXPECT_EQ(verdict_on(report, "B"), "8 exact");
  EXPECT_EQ(verdict_on(report, "C"), "8 assumed");
  EXPECT_EQ(swift_type(report, "D").certainty(), Certainty::assumed);
}

TEST(SwiftStorage, DoubtsOnlyTheConditionsThatChangeStorage) {
  const std::vector<StorageCase> cases{
      {"\n#if os(iOS) && arch(arm64) && canImport(UIKit) && swift(>=5.5)\nvar a = 1\n#endif\n", "8 exact"},
      {"\n#if os(macOS) && DEBUG || targetEnvironment(simulator)\nvar a = 1\n#endif\n", "0 exact"},
      {"\n#if DEBUG\nfunc f() {}\nstatic var a = 1\n#endif\n", "0 exact"},
      {"\n#if DEBUG\nvar a = 1\n#endif\n", "0 assumed"},
      {"\n#if !DEBUG\nvar a = 1\n#endif\n", "8 assumed"},
      {"\n#if canImport(Sentry)\nvar a = 1\n#endif\n", "0 assumed"},
      {"\n#if compiler(>=6.2)\nvar a = 1\n#endif\n", "8 assumed"},
      {"var a: Number", "8 assumed"},
  };
  expect_struct_verdicts(cases, "#if SMALL\ntypealias Number = Int8\n#else\ntypealias Number = Int\n#endif");
  const std::string text =
      "struct S {\n#if DEBUG || canImport(Sentry) || compiler(<6.2)\nvar a = 1\n#endif\n}";
  const auto with = [&](std::vector<std::string> defines, std::vector<std::string> undefines) {
    return verdict_on(
        read_swift(text, {.source = {.defines = std::move(defines), .undefines = std::move(undefines)}}),
        "S");
  };
  EXPECT_EQ(with({"DEBUG"}, {}), "8 exact");
  EXPECT_EQ(with({"canImport_Sentry"}, {}), "8 exact");
  EXPECT_EQ(with({"SWIFT_COMPILER_VERSION=6.1"}, {}), "8 exact");
  EXPECT_EQ(with({"SWIFT_COMPILER_VERSION=6.2"}, {"*"}), "0 exact");
}

}  // namespace
}  // namespace ivarfit::test
