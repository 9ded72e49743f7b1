#include "support/helpers.h"

namespace ivarfit::test {
namespace {

constexpr std::string_view properties = "  var a = true\n  var b = 1\n  var c = true\n";

std::string type_with(std::string_view head, std::string_view more = "",
                      std::string_view members = properties) {
  return fmt::format("{} {{\n{}{}}}\n", head, members, more);
}

TEST(SwiftFix, MovesPropertiesWithTheirCommentsAndObservers) {
  const Scratch scratch;
  const std::string path = scratch.write("A.swift", R"(final class A {
    var a = true

    /// The count.
    @objc var b = 1 {
        didSet { print(b) }
    }

    private var c = true  // Beside.

    func f() {}
}

struct S: Codable {
    var a = true
    var b = 1
    var c = true
    init() {}
    enum CodingKeys: CodingKey { case a, b, c }
}
let s = S()
print(s.b)
)");
  const Json fixed = ivarfit_json({"advise", path, "--fix", "--type", "A", "--type", "S"})["fixed"];
  EXPECT_EQ(fixed.named("A")["malloc_size"].number(), 32);
  EXPECT_EQ(fixed.named("S")["stride"].number(), 16);
  EXPECT_THAT(read_file(path), testing::StartsWith(R"(final class A {
    var a = true

    private var c = true  // Beside.

    /// The count.
    @objc var b = 1 {
        didSet { print(b) }
    }

    func f() {}
}
)"));
}

TEST(SwiftFix, DeclinesWhereTheOrderCanBeSeen) {
  const std::string with_init = type_with("struct S", "  init() {}\n");
  const std::vector<std::pair<std::string, std::string_view>> refusals{
      {type_with("struct S"), "memberwise initialiser"},
      {type_with("@frozen public struct S", "  init() {}\n"), "it is @frozen"},
      {type_with("final class S: Codable"), "it is Codable"},
      {type_with("final class S") + "protocol P: Encodable {}\nextension S: P {}\n", "it is Encodable"},
      {type_with("final class S") + "#if os(Linux)\nextension S: Codable {}\n#endif\n", "it is Codable at"},
      {type_with("struct S: ParsableArguments", "  init() {}\n"), "conforms to ParsableArguments"},
      {type_with("final class S", "", "  var a: Bool = f()\n  var b: Int = g()\n  var c: Bool = f()\n"),
       "may have effects"},
      {type_with("final class S", "#if os(Linux)\n  var d = 1\n#endif\n"), "#if among its properties"},
      {type_with("final class S", "", "  var a = true, b = 1\n  var c = true\n"), "shares its declaration"},
      {type_with("final class S") + "func show(_ x: Any) { dump(x) }\n", "the dump at"},
      {with_init + "let one = S()\nlet all = [one]\nprint(\"\\(all)\")\n", "may be printed"},
      {with_init + "struct Box {\n  var s = S()\n}\nprint(Box())\n", "may be printed"},
      {with_init + "struct Box { var s = S() }\nprint(Box())\n", "may be printed"},
      {type_with("final class S") + "typealias T = S\nextension T: Codable {}\n", "it is Codable"},
      {type_with("final class S", "", "  var a = true\n  var b = 1\n  var c: T\n") +
           "struct T: ~Copyable { var v: Int8 }\n",
       "T is ~Copyable"},
      {type_with("final class S", "", "  var a: L<Bool> = 0\n  var b: L<Int> = 0\n  var c: L<Bool> = 0\n") +
           "struct L<T> { var v: T }\n",
       "may have effects"},
      {with_init + "var one = S()\nwithUnsafeBytes(of: &one) { send($0) }\n", "taken as bytes"},
      {with_init + "let n = MemoryLayout<S>.stride\n", "taken as bytes"},
  };
  for (const auto& [source, reason] : refusals) {
    const Scratch scratch;
    const std::string path = scratch.write("A.swift", source);
    EXPECT_THAT(ivarfit_json({"advise", path, "--fix", "--type", "S"})["declined"].dump(), HasSubstr(reason))
        << source;
    EXPECT_EQ(read_file(path), source);
  }
}

}  // namespace
}  // namespace ivarfit::test
