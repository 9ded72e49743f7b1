// flags: -fobjc-arc
// Strings, formats and NSLog.
#include "check.h"

typedef NS_ENUM(uint8_t, Small) { SmallOne = 1 };
typedef NS_OPTIONS(NSUInteger, Wide) { WideOne = 1 };

@interface Described : NSObject
// Classes that are absent may still be pointed at.
@property NSArray<NSNumber *> *numbers;
@property NSMutableDictionary<NSString *, id> *table;
@end
@implementation Described
- (NSString *)description {
  return @"described";
}
@end

#define CHECK_FORMAT(expected, ...) CHECK_TEXT(([NSString stringWithFormat:__VA_ARGS__].UTF8String), expected)

static void formats(void) {
  CHECK_FORMAT("described NSObject (null) 小明", @"%@ %@ %@ %@", [Described new], [NSObject class], nil,
               @"小明");
  CHECK_FORMAT("-1 4294967296 ff 1.50 2.5 c % text", @"%d %ld %hhx %.2f %Lg %c %% %s", -1, 1L << 32, (char)-1,
               1.5, 2.5L, 'c', "text");
  CHECK_FORMAT("[  7] [ab  ] [1.2] [0x0]", @"[%*d] [%-4@] [%.*f] [%p]", 3, 7, @"ab", 1, 1.23, NULL);
  CHECK_FORMAT("b 1.5 a b", @"%3$@ %2$.1f %1$s %3$@", "a", 1.5, @"b");
  CHECK_FORMAT("é hi", @"%C %S", (unichar)0xe9, (const unichar *)u"hi");
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wformat"
  CHECK_FORMAT("a 1", @"%{public}@ %{private}d", @"a", 1);
#pragma clang diagnostic pop

  NSObject *object = [NSObject new];
  char expected[64];
  snprintf(expected, sizeof expected, "<NSObject: %p>", (__bridge void *)object);
  CHECK_FORMAT(expected, @"%@", object);
}

static void strings(void) {
  NSString *made = [@"a😀" stringByAppendingFormat:@"%d", 12];
  CHECK(made.length == 5 && [made characterAtIndex:1] == 0xd83d &&
        [made substringFromIndex:3].intValue == 12);
  CHECK([made isEqual:@"a😀12"] && made.hash == @"a😀12".hash && ![made isEqual:[NSObject new]]);
  CHECK([made hasPrefix:@"a"] && [made hasSuffix:@"2"] && [made containsString:@"😀"] &&
        ![made hasPrefix:@""]);
  CHECK([made copy] == made && [@"a" compare:@"b"] == NSOrderedAscending && [NSString new].length == 0);
  CHECK([NSString stringWithUTF8String:"\xff"] == nil && [NSString stringWithUTF8String:"a\xe5"] == nil);
  CHECK(@"a\0b".length == 3 && @"1.5".doubleValue == 1.5 && [@"" isKindOfClass:[NSString class]]);
  CHECK(NSClassFromString(NSStringFromClass([Described class])) == [Described class] &&
        !NSClassFromString(nil));
  CHECK(NSSelectorFromString(@"length") == @selector(length) && NSStringFromSelector(NULL) == nil);
}

int main(void) {
  CHECK(sizeof(Small) == 1 && sizeof(Wide) == 8 && sizeof(CGRect) == 32 && (BOOL)256 == YES && (char)-1 < 0);
  CHECK(class_getInstanceSize([Described class]) == 24);
  CHECK_TEXT(ivar_getTypeEncoding(class_getInstanceVariable([Described class], "_numbers")), "@\"NSArray\"");
  CHECK([(id)[NSProxy class] isSubclassOfClass:[NSProxy class]]);
  CHECK_NO_LEAK(formats);
  CHECK_NO_LEAK(strings);
  CHECK_STOPS("1 is too few", NSAssert(true, @"unseen"); NSAssert(false, @"%d is too few", 1));
  CHECK_STOPS("out of bounds", [@"ab" characterAtIndex:2]);

  char output[256];
  CHECK(run_in_child(
            ^{
              NSLog(@"one %@\n", @"line");
            },
            output, sizeof output) == 0);
  int prefix_length = 0;
  sscanf(output, "%*d-%*d-%*d %*d:%*d:%*d.%*d %*[^[][%*d:%*d] %n", &prefix_length);
  CHECK_TEXT(output + prefix_length, "one line\n");
}
