#include "support/helpers.h"

namespace ivarfit::test {
namespace {

constexpr std::string_view surroundings = R"(
let v = "text"
protocol P {}
func parse(text: String) -> Bool { true }
func max(_ a: String, _ b: String) -> String { a }
struct Box<T> { var value: T }
extension Box where T == Float { init(gain value: T) { self.value = value } }
@propertyWrapper struct Clamped<T: Comparable> {
  var wrappedValue: T
  let range: ClosedRange<T>
  init(wrappedValue: T, _ range: ClosedRange<T>) { self.wrappedValue = wrappedValue; self.range = range }
}
)";

Json struct_with(std::string_view members) {
  const std::string source = fmt::format("{}struct A {{\n{}\n}}\n", surroundings, members);
  return ivarfit_json({"list", "-", "-x", "swift"}, source)["types"].named("A");
}

// The sizes in these tests are Swift 6.0's.
TEST(SwiftInference, IsNotExactWhereOnlyTheCompilerCanTell) {
  const std::vector<std::pair<std::string_view, int>> rows{
      {"@Clamped(Float(0)...1) var a = 0.5", 12},
      {"var a = {\n#if os(watchOS)\nreturn \"watch\"\n#else\nreturn true\n#endif\n}()", 1},
      {"var a = { let s: Float = 1; if Bool.random() { return s }; return 0 }()", 4},
      {"var a = { let v = 1; return Int8(v) }()", 1},
      {"var a = { (v: Int8) in v }(1)", 1},
      {"var a = { [v = true] in v }()", 1},
      {"var a = { let (v, _) = (true, 2); return v }()", 1},
      {"var a = max(1, 2)", 8},
      {"var a = Box(gain: 1)", 4}};
  for (const auto& [members, size] : rows) {
    const Json type = struct_with(members);
    EXPECT_TRUE(type["certainty"].text() != "exact" || type["size"].number() == size) << members;
  }
}

TEST(SwiftInference, DoubtsAnInitialiserThatAFlagChooses) {
  const Json type = struct_with(
      "struct T {\n#if DEBUG\ninit?(x: Int) {}\n#else\ninit(x: Int) {}\n#endif\n}\nvar a = T(x: 1)");
  EXPECT_EQ(type["certainty"].text(), "assumed");
}

TEST(SwiftInference, SizesFunctionsAndProtocolsThatAreOnlyNamed) {
  const std::vector<std::pair<std::string_view, int>> rows{{"var a = parse(text:)", 16},
                                                           {"var a: (any P).Type; var b: Int", 8},
                                                           {"var a = P.self", 0},
                                                           {"var a: any P.Type", 16},
                                                           {"var a: any ~Copyable.Type", 8},
                                                           {"var a = MemoryLayout<Int>.size", 8}};
  for (const auto& [members, size] : rows) EXPECT_EQ(struct_with(members)["size"].number(), size) << members;
}

}  // namespace
}  // namespace ivarfit::test
