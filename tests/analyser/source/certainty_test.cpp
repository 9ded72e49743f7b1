#include <gmock/gmock.h>

#include "analyser/source/reading.h"

namespace ivarfit::test {
namespace {

struct Row {
  const char* name;
  /// Of the type A.
  const char* verdict;
  const char* source;
  const char* file = "A.m";
};

void PrintTo(const Row& row, std::ostream* out) { *out << row.name; }

// Where the verdict is not exact, some build of the same text has another layout.
constexpr Row rows[] = {
    {"UnknownPointers", "exact 32",
     "@interface A : NSObject @property Far *a; @property(copy) Name b; @property id<Far> c; @end "
     "@implementation A @end"},
    {"UnknownStrongTypedef", "exact 16",
     "@interface A : NSObject @property(strong) far_t a; @end @implementation A @end"},
    {"UnknownWeakClass", "exact 16",
     "@interface A : NSObject @property(weak) Far *a; @end @implementation A @end"},
    {"IncompleteProperty", "unknown null",
     "@interface A : NSObject @property struct far a; @end @implementation A @end"},
    {"UnknownGenerics", "exact 24",
     "@interface A : NSObject <Far> { Box<Far *> *a; NSArray<Near> *b; } @end @implementation A @end"},
    {"UnknownBlockParameter", "exact 16",
     "typedef void (^Done)(Far, Near *); @interface A : NSObject @property Done a; @end @implementation A "
     "@end"},
    {"UnknownBlockResult", "exact 24",
     "@interface A : NSObject @property (copy) Far (^a)(Near, Other *); @property (copy) void (^b)(far_t x, "
     "BOOL y); @end @implementation A @end"},
    {"UnknownTypeWithoutIvar", "exact 8",
     "@interface A : NSObject @property(readonly) Far a; @end @implementation A - (Far)a { return 0; } @end"},
    {"UnknownTypesInMethods", "exact 16",
     "@interface A : NSObject { int a; } - (Far)f:(Near)x SOME_ATTRIBUTE(1); @end @implementation A - "
     "(Far)f:(Near)x { far(); } @end"},
    {"AttributeAfterProperty", "exact 16",
     "@interface A : NSObject @property int a FAR_DEPRECATED(2); @end @implementation A @end"},
    {"AttributeAfterIvar", "assumed 16",
     "@interface A : NSObject { int a FAR_ALIGNED; } @end @implementation A @end"},
    {"PointeeUsedByValue", "unknown null",
     "@interface A : NSObject { Far *a; Far b; } @end @implementation A @end"},
    {"PointerByItsName", "assumed 16", "@interface A : NSObject { FarRef a; } @end @implementation A @end"},
    {"MacroAsOnlyIvar", "assumed 8", "@interface A : NSObject { FAR_IVARS } @end @implementation A @end"},
    {"MixedCaseMacro", "assumed 8",
     "@interface A : NSObject @end @implementation A\nmakeSingleton(A)\n- (void)f {} @end"},
    {"MacroWithBody", "assumed 8",
     "@interface A : NSObject @end @implementation A\nFAR_METHOD(f:(int)x) { g(); }\n@end"},
    {"MacroMayDeclareExtension", "assumed 8",
     "@interface A : NSObject @end\nFAR_EXTEND(A)\n@implementation A @end"},
    {"UnknownInTuple", "unknown null", "struct A { std::tuple<int, Far> a; };", "A.cpp"},
    {"DoubtfulLengthInVariant", "assumed 8",
     "#ifndef N\n#define N 4\n#endif\nstruct A { std::variant<int, std::array<char, N>> a; };", "A.cpp"},
    {"IvarsOnlyWithModules", "assumed 8",
     "@interface A : NSObject {\n#if __has_feature(modules)\nid a;\n#endif\n} @end @implementation A @end"},
    {"ImportsOnlyWithModules", "exact 16",
     "#if __has_feature(modules)\n@import Foundation;\n#else\n#import "
     "<Foundation/Foundation.h>\n#endif\n@interface A : NSObject { id a; } @end @implementation A @end"},
    {"MissingHeaderOfItsOwnFramework", "assumed 8",
     "#import <Kit/Shared.h>\n@interface A : NSObject @end @implementation A @end", "Kit/A.m"},
    {"OptionalInVariant", "assumed 32",
     "struct W { std::optional<long> o; }; struct A { std::variant<W, int> a; };", "A.cpp"},
    {"OptionalInOptionalsPadding", "exact 24", "struct A { std::optional<std::optional<long>> a; };",
     "A.cpp"},
    {"OptionalInOptional", "assumed 4", "struct A { std::optional<std::optional<char>> a; };", "A.cpp"},
    {"FinalDeleter", "exact 16", "struct F final {}; struct A { std::unique_ptr<int, F> a; };", "A.cpp"},
    {"NoInterface", "unknown null", "@implementation A @end"},
    {"InterfaceLostInHeader", "unknown null", "Some prose\n= @interface A : NSObject { int a; } @end", "A.h"},
    {"NoEnd", "unknown null",
     "@interface A : NSObject { int a; } @end @implementation A - (void)f { if (1) { }"},
    {"BuiltWithoutArc", "exact 16",
     "@interface A : NSObject { id a; } @property(assign) id a; @end @implementation A @synthesize a; @end"},
    {"OwningNameWithoutArc", "exact 48",
     "@interface A : NSObject { id *objs; NSString **p; NSAutoreleasePool *pool; union { id a; int b; } u; } "
     "@property (nonatomic, retain) NSString *newName; @end @implementation A - (void)dealloc { [super "
     "dealloc]; } @end"},
    {"IvarOnlyUnderArc", "assumed 16",
     "@interface A : NSObject {\n#if __has_feature(objc_arc)\nid a;\n#endif\n} @end @implementation A - "
     "(void)f { [self release]; } @end"},
    {"DynamicOfUnseenProperty", "exact null",
     "@interface A : UIView @end @implementation A @dynamic backgroundColor; @end"},
    {"SynthesizedSdkProperty", "assumed null",
     "@interface A : UIControl @end @implementation A @synthesize enabled; @end"},
    {"UnseenAppleBase", "assumed null", "@interface A : UIFarView { int a; } @end @implementation A @end"},
    {"UnseenInheritedProtocol", "assumed 16",
     "@interface B : NSObject <Far> @end @implementation B @end @interface A : B @property id a; @end "
     "@implementation A @end"},
    {"UnseenProtocolNamedAsClass", "assumed 16",
     "@interface B : NSObject <B> @end @implementation B @end @interface A : B @property id a; @end "
     "@implementation A @end"},
    {"InheritedProtocolBesideUnseen", "exact 8",
     "@protocol P @property id a; @end @interface B : NSObject <UIFarDelegate, P> @end @implementation B "
     "@end\n"
     "@interface A : B @property id a; @end @implementation A @end"},

    {"FlaggedProperty", "assumed 8",
     "@interface A : NSObject\n#if DEBUG\n@property id a;\n#endif\n@end @implementation A @end"},
    {"FlaggedPropertyTaken", "assumed 16",
     "@interface A : NSObject\n#ifndef LITE\n@property id a;\n#endif\n@end @implementation A @end"},
    {"FlaggedMethod", "exact 16",
     "@interface A : NSObject @property id a; @end @implementation A\n#if DEBUG\n- (void)setA:(id)a "
     "{}\n#endif\n@end"},
    {"FlaggedGetter", "assumed 16",
     "@interface A : NSObject @property(readonly) id a; @end @implementation A\n#if DEBUG\n- (id)a { return "
     "0; }\n#endif\n@end"},
    {"FlaggedGetterTaken", "assumed 8",
     "@interface A : NSObject @property(readonly) id a; @end @implementation A\n#if !DEBUG\n- (id)a { return "
     "0; }\n#endif\n@end"},
    {"FlaggedDynamic", "assumed 16",
     "@interface A : NSObject @property id a; @end @implementation A\n#if DEBUG\n@dynamic a;\n#endif\n@end"},
    {"FlaggedIvarBlock", "assumed 8",
     "@interface A : NSObject @end @implementation A\n#if DEBUG\n{ id a; }\n#endif\n@end"},
    {"FlaggedExtension", "assumed 8",
     "@interface A : NSObject @end\n#if DEBUG\n@interface A () { id a; } @end\n#endif\n@implementation A "
     "@end"},
    {"FlaggedTypedef", "assumed 16",
     "#if WIDE\ntypedef long T;\n#else\ntypedef char T;\n#endif\n@interface A : NSObject { T a, b; } @end "
     "@implementation A @end"},
    {"FlaggedMacro", "assumed 16",
     "#if WIDE\n#define T long\n#else\n#define T char\n#endif\n@interface A : NSObject { T a, b; } @end "
     "@implementation A @end"},
    {"FlaggedMacroOfProperties", "assumed 8",
     "#if WIDE\n#define P @property id a;\n#else\n#define P\n#endif\n@interface A : NSObject P @end "
     "@implementation A @end"},
    {"FlaggedMacroOfGetter", "assumed 16",
     "#if DEBUG\n#define LAZY(n) - (id)n { return 0; }\n#else\n#define LAZY(n)\n#endif\n@interface A : "
     "NSObject @property(readonly) id a; @end @implementation A LAZY(a) @end"},
    {"FlaggedMacroOfExtension", "assumed 8",
     "@interface A : NSObject @end\n#if DEBUG\n#define EXT(c) @interface c () { id a; } @end\n#else\n#define "
     "EXT(c)\n#endif\nEXT(A)\n@implementation A @end"},
    {"FlaggedMacroAroundProperty", "assumed 8",
     "#if DEBUG\n#define DBG(x) x\n#else\n#define DBG(x)\n#endif\n@interface A : NSObject DBG(@property id "
     "a;) @end @implementation A @end"},
    {"FlaggedUseOfGetterMacro", "assumed 16",
     "#define LAZY(n) - (id)n { return 0; }\n@interface A : NSObject @property(readonly) id a; @end "
     "@implementation A\n#if DEBUG\nLAZY(a)\n#endif\n@end"},
    {"FlaggedSuperclassAlias", "assumed 24",
     "@interface B : NSObject {int a;} @end @interface C : NSObject {long b[4];} @end @implementation B @end "
     "@implementation C @end\n#if WIDE\n@compatibility_alias Base C;\n#else\n@compatibility_alias Base "
     "B;\n#endif\n@interface A : Base @property id a; @end @implementation A @end"},
    {"FlaggedSuperclassTypedef", "assumed 24",
     "@interface B : NSObject {int a;} @end @interface C : NSObject {long b[4];} @end @implementation B @end "
     "@implementation C @end\n#if WIDE\ntypedef C Base;\n#else\ntypedef B Base;\n#endif\n@interface A : Base "
     "@property id a; @end @implementation A @end"},
    {"FlaggedMacroOverType", "assumed 24",
     "#ifdef LITE\n#define NSInteger int\n#endif\n@interface A : NSObject @property NSInteger a, b; @end "
     "@implementation A @end"},
    {"FlaggedSuperclassProperty", "assumed 16",
     "@interface B : NSObject\n#if DEBUG\n@property(readonly) id a;\n#endif\n@end\n@interface A : B "
     "@property id a; @end @implementation A @end @implementation B @end"},
    {"FlagAroundEverything", "exact 16",
     "#ifndef LITE\n@interface A : NSObject { id a; } @end @implementation A @end\n#endif"},
    {"FlagBehindPlatform", "exact 8",
     "@interface A : NSObject {\n#if TARGET_OS_OSX && FANCY\nid a;\n#endif\n} @end @implementation A @end"},
    {"PlatformMacro", "exact 8",
     "#if TARGET_OS_OSX\n#define MAC 1\n#endif\n@interface A : NSObject {\n#if MAC\nid a;\n#endif\n} @end "
     "@implementation A @end"},
    {"OldSdk", "exact 16",
     "@interface A : NSObject {\n#if __IPHONE_OS_VERSION_MAX_ALLOWED >= __IPHONE_13_0\nid a;\n#endif\n} @end "
     "@implementation A @end"},
    {"NewSdk", "assumed 16",
     "@interface A : NSObject {\n#if __IPHONE_OS_VERSION_MAX_ALLOWED >= 180000\nid a;\n#endif\n} @end "
     "@implementation A @end"},
    {"DeploymentTarget", "assumed 8",
     "@interface A : NSObject {\n#if __IPHONE_OS_VERSION_MIN_REQUIRED < 130000\nid a;\n#endif\n} @end "
     "@implementation A @end"},
    {"OptionalLibrary", "assumed 8",
     "@interface A : NSObject {\n#if __has_include(<Far/Far.h>)\nid a;\n#endif\n} @end @implementation A "
     "@end"},

    {"AnotherLibrarysHeader", "exact 8",
     "#import <Far/Far.h>\n#import \"FARView.h\"\n#import \"App-Swift.h\"\n@import Near;\n@interface A : "
     "NSObject @end @implementation A @end"},
    {"OwnHeaderMissing", "assumed 8",
     "@interface A : NSObject @end\n#import \"Secrets.h\"\n@implementation A @end"},
    {"MissingHeaderInInterface", "assumed 8",
     "@interface A : NSObject\n#include <Far/Props.inc>\n@end @implementation A @end"},
    {"OwnTypeWinsOverPrelude", "exact 32",
     "typedef struct CGPoint { int x; } CGPoint; typedef int BOOL;\n@interface A : NSObject { CGPoint a; "
     "BOOL b; CGSize c; } @end @implementation A @end"},

    {"DefaultedBound", "assumed 4", "#ifndef COUNT\n#define COUNT 4\n#endif\nstruct A { char a[COUNT]; };",
     "A.c"},
    {"DefaultedType", "assumed 4", "#ifndef REAL\n#define REAL float\n#endif\nstruct A { REAL a; };", "A.c"},
    {"OwnBoolTypedef", "exact 12", "typedef int bool; struct A { bool a, b; char c; };", "A.c"},
    {"OwnBoolEnum", "exact 12", "typedef enum { false, true } bool; struct A { bool a, b; char c; };", "A.c"},
    {"OwnBooleanEnum", "exact 12",
     "typedef enum { FALSE, TRUE } Boolean; struct A { Boolean a, b; char c; };", "A.c"},
    {"DefaultedBool", "assumed 2", "#ifndef bool\n#define bool int\n#endif\nstruct A { bool a, b; };", "A.c"},
    {"OwnConstantWinsOverPrelude", "exact 32", "enum { NAME_MAX = 32 }; struct A { char a[NAME_MAX]; };",
     "A.c"},
    {"MissingHeaderInRecord", "assumed 4", "struct A { int a;\n#include \"fields.def\"\n};", "A.c"},
    {"MissingHeaderInEnum", "assumed 4",
     "enum {\n#include \"ops.def\"\nCount }; struct A { int a[Count + 1]; };", "A.c"},
    {"BrokenConstant", "unknown null", "enum { First = FAR_VALUE, Count }; struct A { char a[Count]; };",
     "A.c"},
    {"FixedEnumOfUnknownValues", "exact 2", "enum E : short { First = FAR_VALUE }; struct A { enum E a; };",
     "A.c"},
    {"FlaggedPacking", "assumed 8", "#ifdef WIRE\n#pragma pack(1)\n#endif\nstruct A { char a; int b; };",
     "A.c"},
    {"UnknownPacking", "assumed 8", "typedef struct { char a; int b; } FAR_PACKED A;", "A.c"},
    {"MissingPackingHeader", "assumed 8", "#include <pshpack1.h>\nstruct A { char a; int b; };", "A.c"},
    {"UnknownPackValue", "assumed 8", "#pragma pack(FAR_PACKING)\nstruct A { char a; int b; };", "A.c"},
    {"FlaggedPackValue", "assumed 5",
     "#if WIDE\n#define P 8\n#else\n#define P 1\n#endif\n#pragma pack(push, P)\nstruct A { char a; int b; };",
     "A.c"},
    {"UnknownAlignment", "unknown null", "struct A { _Alignas(far_t) char a; };", "A.c"},
    {"UnknownMacroAfterName", "assumed 8", "typedef struct { char a; int b; } A FAR_ALIGNED(16);", "A.c"},
    {"PackingAsTag", "assumed 8", "typedef struct FAR_PACKED { char a; int b; } B; struct A { B b; };",
     "A.c"},
    {"IncompleteMember", "unknown null", "struct A { struct far a; };", "A.c"},
    {"LocalRecord", "exact 8", "int main(void) { struct A { char a; int b; }; return far(); }", "A.c"},

    {"UnknownTypesInMemberFunctions", "exact 4",
     "struct A { far::X f(Near x) { return g(x); } int a = far::value; };", "A.cpp"},
    {"AssertionWithAnError", "exact 4",
     "struct A { static_assert(far::is_small<int>::value, \"\"); int a; };", "A.cpp"},
    {"UnknownBase", "unknown null", "struct A : far::Base { int a; };", "A.cpp"},
    {"UnknownArgumentHeldByPointer", "exact 40",
     "namespace f = far::away; struct A { std::vector<Far> a; std::shared_ptr<f::X> b; };", "A.cpp"},
    {"UnknownArgumentHeldByValue", "unknown null", "struct A { std::optional<Far> a; };", "A.cpp"},
    {"UnknownArgumentMeasured", "unknown null",
     "template <class T> struct Box { char bytes[sizeof(T)]; }; struct A { Box<Far> a; };", "A.cpp"},
    {"FlaggedVirtual", "assumed 4", "struct A {\n#if DEBUG\nvirtual void f();\n#endif\nint a; };", "A.cpp"},
    {"VirtualWithUnknownTypes", "exact 16", "struct A { virtual far::X<int> f(Near) const = 0; int a; };",
     "A.cpp"},
    {"FlaggedUsing", "assumed 1",
     "namespace a { typedef long T; } namespace b { typedef char T; }\n#if WIDE\nusing a::T;\n#else\nusing "
     "b::T;\n#endif\nstruct A { T t; };",
     "A.cpp"},
    {"FlaggedNamespaceAlias", "assumed 1",
     "namespace a { typedef long T; } namespace b { typedef char T; }\n#if WIDE\nnamespace n = "
     "a;\n#else\nnamespace n = b;\n#endif\nstruct A { n::T t; };",
     "A.cpp"},
    {"FlaggedAliasTemplate", "assumed 8",
     "#if WIDE\ntemplate <class T> using H = T;\n#else\ntemplate <class T> using H = T*;\n#endif\nstruct A { "
     "H<char> t; };",
     "A.cpp"},
    {"FlaggedSpecialization", "assumed 1",
     "template <class T> struct Box { char a; };\n#if WIDE\ntemplate <> struct Box<int> { long a; "
     "};\n#endif\nstruct A { Box<int> b; };",
     "A.cpp"},
    {"FlaggedDefaultArgument", "assumed 4",
     "#if WIDE\nconst int N = 8;\n#else\nconst int N = 4;\n#endif\ntemplate <int C = N> struct Box { char "
     "bytes[C]; }; struct A { Box<> a; };",
     "A.cpp"},
    {"TraitOfUnknownType", "unknown null",
     "template <bool B> struct Box { char a; }; template <> struct Box<true> { long a; };\nstruct A { "
     "Box<__is_class(Far)> b; };",
     "A.cpp"},
    {"FlaggedDestructorOfBase", "assumed 8",
     "struct B { \n#if !DEBUG\n~B();\n#endif\nint a; char b; }; struct A : B { char c; };", "A.cpp"},
    {"FlaggedMacroOfMembers", "assumed 1",
     "#if DEBUG\n#define M(x) int x; void f();\n#else\n#define M(x) void f();\n#endif\nstruct A { M(a) char "
     "b; };",
     "A.cpp"},
    {"BaseWithUnknownParameter", "exact 8",
     "struct B { explicit B(far::X x); int a; char b; }; struct A : B { char c; };", "A.cpp"},
    {"UnknownExportMacro", "assumed 4", "class FAR_API A { int a; };", "A.cpp"},
    {"FunctionAsDeleter", "exact 16", "struct A { std::unique_ptr<FILE, decltype(&fclose)> x; };", "A.cpp"},
    {"FlaggedExportMacro", "exact 4",
     "#ifdef STATIC\n#define API\n#else\n#define API "
     "__attribute__((visibility(\"default\")))\n#endif\nstruct API A { int a; };",
     "A.cpp"},
    {"FlaggedStatic", "assumed 1", "struct A { \n#if !LITE\nstatic\n#endif\nint a; char b; };", "A.cpp"},
    {"MacroAmongMembers", "assumed 4", "struct A { FAR_REFCOUNTED(A) void f(); int a; };", "A.cpp"},
    {"MemberOfBrokenClass", "unknown null",
     "struct B : Far<1> {}; typedef B::Inner C; @interface A : NSObject @property C::Deep a; @end "
     "@implementation A @end",
     "A.mm"},
};

class Doubts : public testing::TestWithParam<Row> {};

TEST_P(Doubts, Verdict) {
  const Json type = types_of({{GetParam().file, GetParam().source}}).named("A");
  EXPECT_EQ(verdict_of(type), GetParam().verdict) << type["reasons"].dump();
}

INSTANTIATE_TEST_SUITE_P(Source, Doubts, testing::ValuesIn(rows),
                         [](const auto& row) { return row.param.name; });

TEST(Flags, SettleADoubtAndAreStillMentioned) {
  const Files files{
      {"A.m", "@interface A : NSObject {\n#if DEBUG\nid a;\n#endif\n} @end @implementation A @end"}};
  EXPECT_THAT(types_of(files).named("A")["reasons"].dump(), testing::HasSubstr("-D DEBUG"));
  EXPECT_EQ(verdict_of(types_of(files, {"-U", "DEBUG"}).named("A")), "exact 8");
  const Json debug = types_of(files, {"-DDEBUG=1"}).named("A");
  EXPECT_EQ(verdict_of(debug), "exact 16");
  EXPECT_THAT(debug["notes"].dump(), testing::HasSubstr("`#if DEBUG` at A.m:2"));
}

TEST(Flags, AreNamedTogetherAndSettledByTheirStart) {
  const Files files{{"A.c",
                     "struct A { int a;\n#if MY_LOG || MY_TRACE\nint b;\n#endif\n};\n"
                     "struct B { int a;\n#if DEBUG\nint b;\n#endif\n};\n"
                     "struct C { int a;\n#ifdef AF_INET6\nint b;\n#endif\n};"}};
  EXPECT_THAT(types_of(files).named("A")["reasons"].dump(),
              testing::HasSubstr("each of MY_LOG and MY_TRACE"));
  const Json some = types_of(files, {"-U", "MY_*"});
  EXPECT_EQ(verdict_of(some.named("A")), "exact 4");
  EXPECT_EQ(verdict_of(some.named("B")), "assumed 4");
  const Json all = types_of(files, {"-U", "*", "-D", "MY_LOG"});
  EXPECT_EQ(verdict_of(all.named("A")), "exact 8");
  EXPECT_EQ(verdict_of(all.named("B")), "exact 4");
  EXPECT_EQ(verdict_of(all.named("C")), "assumed 4");
}

}  // namespace
}  // namespace ivarfit::test
