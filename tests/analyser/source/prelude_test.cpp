#include "source/sdk/prelude.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "analyser/source/reading.h"
#include "catalog/catalog.h"
#include "layout/chains.h"
#include "source/reader.h"
#include "source/text/words.h"

namespace ivarfit::test {
namespace {

TEST(Prelude, CompilesWholeInEveryLanguage) {
  for (const Language language : {Language::c, Language::cxx, Language::objc, Language::objcxx}) {
    for (const Target target :
         {Target{}, Target{Arch::x86_64, Platform::macos}, Target{Arch::arm64_32, Platform::watchos}}) {
      const source::Prelude prelude(language, target);
      source::NameSet names = prelude.written_names();
      for (const auto& list : {catalog::value_names(), catalog::class_names(), catalog::protocol_names(),
                               catalog::property_names()})
        names.insert(list.begin(), list.end());
      output_of(
          {llvm_tool("clang"), "-target", target.triple(), "-fsyntax-only", "-ffreestanding", "-nostdlibinc",
           "-w", is_cxx(language) ? "-std=gnu++20" : "-std=gnu17", "-x", std::string(name_of(language)), "-"},
          prelude.text_for(names));
      EXPECT_TRUE(prelude.declares("CGRect"));
    }
  }
}

TEST(Prelude, HasTheSizesOfApplesLibraries) {
  const std::vector<std::tuple<std::string, std::string, int>> sizes{
      {"std::string", "arm64", 24},
      {"std::vector<Unknown>", "arm64", 24},
      {"std::unordered_map<int, int>", "arm64", 40},
      {"std::function<void()>", "arm64", 32},
      {"std::function<void()>", "x86_64", 48},
      {"std::function<void()>", "armv7", 24},
      {"std::shared_ptr<far::Away>", "arm64", 16},
      {"std::unique_ptr<int, void (*)(int *)>", "arm64", 16},
      {"std::optional<double>", "arm64", 16},
      {"std::tuple<char, double, char>", "arm64", 24},
      {"std::tuple<std::monostate, int, int>", "arm64", 8},
      {"std::variant<std::monostate, char>", "arm64", 8},
      {"std::variant<std::string, double>", "arm64", 32},
      {"std::mutex", "arm64", 64},
      {"std::atomic<bool>", "arm64", 1},
      {"pthread_rwlock_t", "arm64", 200},
      {"pthread_mutex_t", "armv7", 44},
      {"pthread_once_t", "armv7", 8},
      {"pthread_condattr_t", "i386", 8},
      {"MTLViewport", "arm64", 48},
      {"AudioTimeStamp", "arm64", 64},
      {"NSDecimal", "arm64", 20},
      {"uint32", "arm64", 4},
      {"struct stat", "arm64", 144},
      {"CGRect", "arm64_32", 16},
      {"CMTime", "arm64", 24},
      {"simd_float3", "arm64", 16}};
  for (const auto& [type, arch, size] : sizes)
    EXPECT_EQ(ivarfit_json({"sizeof", type, "--arch", arch})["size"].number(), size) << type;
}

// Xcode's binaries start these subclasses of NSException and NSURLRequest here; the others follow from the
// headers.
TEST(Prelude, StartsASubclassAfterTheIvarsThatTheSdkShows) {
  const std::map<std::string, std::string> offsets{{"NSException", "a@40 b@48"},
                                                   {"NSMutableURLRequest", "a@16 b@24"},
                                                   {"NSHTTPURLResponse", "a@24 b@32"},
                                                   {"NSThread", "a@60 b@64"},
                                                   {"NSError", "a@8 b@16"},
                                                   {"NSIndexPath", "a@8 b@16"},
                                                   {"NSLock", "a@8 b@16"},
                                                   {"NSRecursiveLock", "a@8 b@16"},
                                                   {"NSCondition", "a@8 b@16"},
                                                   {"CATextLayer", "a@16 b@24"},
                                                   {"UIView", "a@8 b@16"}};
  for (const auto& [base, expected] : offsets) {
    const Json types =
        types_of({{"A.m", "@interface A : " + base + " { int a; id b; } @end @implementation A @end"}});
    EXPECT_EQ(offsets_of(types.items().front()), expected) << base;
  }
}

TEST(Prelude, SynthesizesNothingUnderAManagedObject) {
  const Json types = types_of(
      {{"A.m",
        "@interface A : NSManagedObject @property int a, b; @end @implementation A @synthesize b; @end"}});
  EXPECT_EQ(offsets_of(types.items().front()), "b@8");
}

constexpr std::string_view fact_hungry_source = R"(
NS_ASSUME_NONNULL_BEGIN
typedef NS_ENUM(NSInteger, Mode) { ModeOff };
typedef NS_OPTIONS(uint8_t, Flags) { FlagOne = 1 };
typedef enum { Nowhere = NSNotFound } Place;
typedef struct CG_BOXABLE Pair { CGFloat x; BOOL y; } Pair;
struct Buffer { char path[PATH_MAX]; struct timeval time; os_unfair_lock lock; };
@protocol Ranged @property NSRange range; @end

API_AVAILABLE(ios(13.0)) NS_SWIFT_NAME(Plain)
@interface Values : NSObject <Ranged, NSCopying> { pthread_mutex_t lock; struct Buffer buffer; }
@property(NS_NONATOMIC_IOSONLY) CGRect frame API_AVAILABLE(ios(9.0));
@property Mode mode; @property Flags flags; @property Place place; @property Pair pair;
@property(readonly) NSString *description;
@property(strong) dispatch_queue_t queue; @property CGColorRef colour; @property NSTimeInterval delay;
@property NSDictionary<NSString *, NSArray<NSNumber *> *> *table;
#if TARGET_CPU_ARM64 && __IPHONE_OS_VERSION_MAX_ALLOWED >= 130000 && OS_OBJECT_USE_OBJC
@property UIUserInterfaceStyle style;
#endif
- (instancetype)init NS_UNAVAILABLE;
@end
@implementation Values @synthesize range; @end

@interface Scroller : UIScrollView @property id delegate; @property long tag; @property CGPoint center; @property double alpha; @end
@implementation Scroller @end
@interface Task : NSOperation <MKAnnotation> @end
@implementation Task @synthesize executing, coordinate; @end
@interface Wired : Task @property id title; @property char mark; @end
@implementation Wired @end
NS_REQUIRES_PROPERTY_DEFINITIONS @interface Manual : NSObject @property int count; @end
@implementation Manual @synthesize count; @end
#ifdef __cplusplus
@interface Mixed : NSObject { std::vector<std::string> names; std::optional<CGSize> size; std::atomic<int64_t> count; std::mutex guard; } @end
@implementation Mixed @end
#endif
NS_ASSUME_NONNULL_END
)";

/// The source with one word changed to another that the prelude does not know.
std::string source_without(std::string_view fact) {
  std::string text;
  const char* copied = fact_hungry_source.data();
  for (const source::Word& word : source::split_words(fact_hungry_source)) {
    if (word != fact) continue;
    text.append(copied, word.text.data() + fact.size()).append("X");
    copied = word.text.data() + fact.size();
  }
  return text.append(copied);
}

/// The layout of each type that is exact.
std::map<std::string, std::string> exact_layouts(Language language, std::string_view withheld) {
  Report report =
      source::Reader({}, {.language = language}, {}, {}).read_snippet(source_without(withheld)).report;
  resolve_chains(report);
  std::map<std::string, std::string> layouts;
  for (const Type& type : report.types) {
    if (type.certainty() != Certainty::exact) continue;
    std::string& layout = layouts[type.name.str()] = std::to_string(type.compiled.instance_size);
    for (const Field& field : type.fields) layout += fmt::format(" {}+{}", field.offset, field.size);
  }
  return layouts;
}

TEST(Prelude, WithoutAnyOneFactEachResultStaysOrStopsBeingExact) {
  for (const Language language : {Language::objc, Language::objcxx}) {
    const std::map<std::string, std::string> truth = exact_layouts(language, "");
    ASSERT_EQ(truth.size(), language == Language::objc ? 7 : 8);

    const source::Prelude prelude(language, {});
    unsigned demoted = 0;
    for (const std::string_view fact : source::outline_of(fact_hungry_source).names) {
      if (!prelude.declares(fact)) continue;
      const std::map<std::string, std::string> layouts = exact_layouts(language, fact);
      for (const auto& [name, layout] : layouts)
        EXPECT_EQ(layout, truth.contains(name) ? truth.at(name) : "") << name << " without " << fact;
      demoted += layouts.size() < truth.size() ? 1 : 0;
    }
    EXPECT_GT(demoted, 20);
  }
}

}  // namespace
}  // namespace ivarfit::test
