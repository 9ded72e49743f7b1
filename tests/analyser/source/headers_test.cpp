#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "analyser/source/reading.h"
#include "source/reader.h"
#include "source/text/thinning.h"

// A parse leaves out of its headers what it cannot need. No result may change by that.
namespace ivarfit::test {
namespace {

TEST(Thinning, TakesPlainFunctionsAndMethods) {
  const std::string header = R"(
      int free_function(int);
      namespace n { struct A { A(); int field; const std::string& getter() const { return s; } virtual void v(); void (*p)(int);
      private: template <class T> static T make(); std::function<void(int)> callback; }; }
      @interface B : NSObject
      - (void)method:(int)x API_AVAILABLE(ios(9));
      @property int p;
      @end)";
  std::string names;
  for (const source::SpareFunction& function : source::find_spare_text(header).functions)
    names += fmt::format("{},", function.name);
  EXPECT_EQ(names, "free_function,getter,make,,");
}

TEST(Thinning, LeavesWhatALayoutRestsOn) {
  const std::pair<const char*, const char*> headers[] = {
      {"long f(); struct H { decltype(f()) a; };", "exact 8"},
      {"struct S { long get() const; }; struct H { decltype(S().get()) a; };", "exact 8"},
      {"constexpr int n() { return 3; } struct H { char a[n()]; };", "exact 3"},
      {"struct S { int n; constexpr S() : n{1} { n = 3; } }; struct H { char a[S().n]; ~H() { far(); } };",
       "exact 3"},
      {"#define folded constexpr\nfolded int n() { return 3; } struct H { char a[n()]; };", "exact 3"},
      {"char g(); inline auto f() { return g(); } struct H { decltype(f()) a; };", "exact 1"},
      {"void shut(int*); template <void (*)(int*)> struct D { int a; }; struct H : D<shut> {};", "exact 4"},
      {"struct B { virtual void f() = 0; }; struct H : B { void f() {} };", "exact 8"},
      {"#define dynamic virtual void\nstruct H { dynamic f(); };", "exact 8"},
      {"#define field(name) name\nstruct H { long field(a); };", "exact 8"},
      {"struct H { char a; long b guarded_by(lock); };", "unknown null"},
      {"struct H { long (a); const long (*b)(int); };", "exact 16"},
      {"struct B { inline B() {} int a; char b; }; struct H : B { char c; };", "exact 8"},
      {"struct H {\n#if DEBUG\nvirtual\n#endif\nvoid f(); int a; };", "assumed 4"},
      {"struct H { int a;\n#if DEBUG\nvoid dump() const;\n#endif\n};", "exact 4"},
  };
  for (const auto& [header, verdict] : headers)
    EXPECT_EQ(
        verdict_of(types_of({{"H.h", header}, {"A.cpp", "#include \"H.h\"\nstruct A { H h; };"}}).named("A")),
        verdict)
        << header;
}

/// A project whose prefix header imports every header. No file imports any itself.
void write_prefixed_project(const Scratch& scratch, int classes) {
  std::string imports;
  for (int index = 0; index < classes; ++index) {
    imports += fmt::format("#import \"C{}.h\"\n", index);
    scratch.write(fmt::format("C{}.h", index), fmt::format(R"(
        #import "Common.h"
        typedef NS_ENUM(uint8_t, Mode{0}) {{ Mode{0}Off }};
        @interface C{0} : Base @property Mode{0} mode; @property C{1} *previous; - (C{1} *)make:(NSError **)error; @end)",
                                                           index, std::max(index - 1, 0)));
  }
  scratch.write("Common.h", "@interface Base : NSObject @end");
  scratch.write(
      "All.h",
      imports + "#import \"Extra.h\"\n#import \"Switch.h\"\n#import \"Span.h\"\n#import \"Pasted.h\"\n");
  scratch.write("Extra.h", "@interface C7 () { long extra; } @end");
  scratch.write("Switch.h", "#define WIDE 1");
  scratch.write("Span.h", "enum { Count = 3 }; typedef struct { long a[Count]; } Span;");
  scratch.write("Pasted.h", "#define DECLARE(name) typedef short name##_t;\nDECLARE(tiny)");
  scratch.write("Prefix.pch", "#ifdef __OBJC__\n#import \"All.h\"\n#endif");
}

TEST(PrefixHeader, CostsAFileOnlyTheHeadersThatItNeeds) {
  const Scratch scratch;
  write_prefixed_project(scratch, 200);
  const auto read = [&scratch](const std::string& text) {
    const std::string path = scratch.write("A.m", text);
    return source::Reader({}, {}, {path}, {path}).read_file(path);
  };
  const auto expect_class = [](const source::FileResult& result, std::uint64_t size) {
    ASSERT_EQ(result.report.types.size(), 1);
    EXPECT_EQ(result.report.types.front().certainty(), Certainty::exact);
    EXPECT_EQ(result.report.types.front().compiled.instance_size, size);
  };
  const source::FileResult pruned = read("@implementation C7 {\n#ifdef WIDE\nSpan span;\n#endif\n} @end");
  expect_class(pruned, 8 + 8 + 24 + 16);
  EXPECT_LT(pruned.files.size(), 12);
  // No index can see a name that a macro pastes together, so all the headers are read after all.
  expect_class(read("@implementation C150 { tiny_t a; } @end"), 24);
}

TEST(Conditionals, ConcernOnlyTheirOwnClassInALongFile) {
  std::string source;
  for (int index = 0; index < 300; ++index) {
    source += fmt::format(
        "@interface C{0} : NSObject {{ long a;\n#if {1}\nlong b;\n#endif\n}} @end @implementation C{0} "
        "@end\n",
        index, index % 2 == 0 ? "TARGET_OS_IOS" : fmt::format("FLAG_{}", index));
  }
  const Json types = types_of({{"A.m", "#ifndef LITE\n" + source + "#endif"}});
  EXPECT_EQ(verdict_of(types.named("C298")), "exact 24");
  EXPECT_EQ(verdict_of(types.named("C299")), "assumed 16");
  EXPECT_EQ(types.named("C299")["reasons"].items().size(), 1);
}

}  // namespace
}  // namespace ivarfit::test
