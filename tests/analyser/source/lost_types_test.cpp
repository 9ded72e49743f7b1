#include <fmt/core.h>
#include <gmock/gmock.h>
#include <llvm/ADT/StringExtras.h>

#include <set>
#include <string>

#include "analyser/source/reading.h"

// A type that cannot be sized is listed as unknown, and costs no other type its place.
namespace ivarfit::test {
namespace {

using testing::HasSubstr;

std::string names_and_certainties(const Json& types) {
  std::set<std::string> sorted;
  for (const Json& type : types.items())
    sorted.insert(fmt::format("{}:{} ", type["name"].text(), type["certainty"].text()));
  EXPECT_EQ(sorted.size(), types.items().size());
  return llvm::join(sorted, "");
}

TEST(LostTypes, FollowBracketsPastTheLimit) {
  const std::string stop =
      "struct A { int a; };\nint x = " + std::string(257, '(') + "1" + std::string(257, ')') + ";\n";
  const Json types = types_of({{"A.cpp", stop + R"(
      struct B : A { union Inner { int a; }; };
      namespace n { inline namespace v1 { typedef struct { int a; } C; } }
      template <class T> struct Box { struct Lid {}; };
      enum class E { e };
      void f() { struct Local {}; }
      #if 0
      struct Off {};
      #endif
      #include "late.h"
      )"},
                               {"late.h", "extern \"C\" { struct __attribute__((packed)) D { int a; }; }"}});
  EXPECT_EQ(names_and_certainties(types), "A:exact B::Inner:unknown B:unknown D:unknown n::C:unknown ");
  EXPECT_THAT(types.named("B")["reasons"].dump(), HasSubstr("nesting level exceeded"));
}

TEST(LostTypes, AreOneWithTheirObjectFiles) {
  const Scratch scratch;
  const std::string source = scratch.write("A.m", R"(
      __attribute__((objc_root_class)) @interface Root { Class isa; } @end @implementation Root @end
      @interface A : Root { long a; } @end
      #ifndef BUILT
      int x = (
      #endif
      @implementation A @end)");
  output_of({llvm_tool("clang"), "-target", "arm64-apple-ios15.0", "-DBUILT", "-c", source, "-o",
             scratch.path("A.o")});
  EXPECT_EQ(verdict_of(ivarfit_json({"list", source, "--type", "A"})["types"].named("A")), "unknown null");
  EXPECT_EQ(
      names_and_certainties(ivarfit_json({"list", source, scratch.path("A.o"), "--type", "A"})["types"]),
      "A:exact ");
}

TEST(HugeTypes, AreNamedAndSpareTheirFile) {
  const Json types = types_of({{"A.m", R"(
      struct H { char a; long x[1L << 40]; int after; };
      struct Holder { struct H h[2]; };
      struct Sum { char a[1L << 39], b[1L << 39], c[1L << 39]; };
      @interface A : NSObject { struct H h; } @end @implementation A @end
      struct Small { char a[1L << 39]; };)"}});
  EXPECT_EQ(names_and_certainties(types), "A:unknown H:unknown Holder:unknown Small:exact Sum:unknown ");
  EXPECT_THAT(types.named("H")["reasons"].dump(), HasSubstr("x takes it past 1 TiB"));
}

}  // namespace
}  // namespace ivarfit::test
