// flags: -fobjc-arc
// Tagged pointers, numbers, mutable strings, collections, exceptions, and the note on their sizes.
#include "check.h"

#define BITS(object) ((uintptr_t)(__bridge void *)(object))
#define SIZE(object) malloc_size((__bridge void *)(object))
#define CHECK_CLASS(object, name) CHECK_TEXT(object_getClassName(object), name)
#define CHECK_DESCRIBED(object, expected) CHECK_TEXT([object description].UTF8String, expected)

@interface NSNumber (Wide)
- (CGRect)square;
@end
@implementation NSNumber (Wide)
- (CGRect)square {
  return CGRectMake(0, 0, self.doubleValue, self.doubleValue);
}
@end

@interface Squares : NSArray
@end
@implementation Squares
- (NSUInteger)count {
  return 40;
}
- (id)objectAtIndex:(NSUInteger)index {
  return @(index * index);
}
@end

@interface Failure : NSException
@end
@implementation Failure
@end

static void numbers(void) {
  CHECK(BITS(@1) == 0xb000000000000012 && BITS(@2L) == 0xb000000000000023 &&
        BITS(@3.0) == 0xb000000000000035);
  CHECK(SIZE(@42) == 0 && SIZE(@YES) == 0 && SIZE(@1.5) != 0 && SIZE(@(1L << 55)) != 0);
  CHECK(SIZE(@((1L << 55) - 1)) == 0 && @(1 - (1L << 55)).longValue == 1 - (1L << 55));
  CHECK(@-7 .intValue == -7 && @(UINT64_MAX).unsignedLongValue == UINT64_MAX &&
        @(-1).unsignedCharValue == 255);
  CHECK(@(INT64_MIN).longValue == INT64_MIN && @2.9 .intValue == 2 && @(NAN).intValue == 0 &&
        @0.5 .boolValue);
  CHECK(signbit(@(-0.0).doubleValue) && [[NSNumber alloc] initWithFloat:0.25F].floatValue == 0.25F);
  CHECK([@1 isEqual:@1.0] && [@1 isEqual:@YES] && @1 .hash == @1.0 .hash && ![@1 isEqual:@"1"]);
  CHECK([@(UINT64_MAX) compare:@(UINT64_MAX - 1)] == NSOrderedDescending);
  CHECK_CLASS(@1, "__NSCFNumber");
  CHECK_CLASS(@NO, "__NSCFBoolean");
  CHECK_TEXT(@(4000000000U).objCType, "q");
  CHECK_TEXT(([NSString stringWithFormat:@"%@ %@ %@ %@", @0.1, @0.1F, @(UINT64_MAX), @YES].UTF8String),
             "0.1 0.1 18446744073709551615 1");
  CHECK([@3 square].size.height == 3);
}

static void tagged_strings(void) {
  CHECK(BITS([NSString stringWithFormat:@"abc"]) == 0xa000000006362613);
  const char *tagged[] = {"a", "~!@#$%^", "abcdefgh", "abcdefghi", "eilotrm.ap", "acdefghijkl"};
  for (int index = 0; index < 6; ++index) {
    NSString *string = @(tagged[index]);
    CHECK_CLASS(string, "NSTaggedPointerString");
    CHECK_TEXT(string.UTF8String, tagged[index]);
    CHECK(SIZE(string) == 0 && string.length == strlen(tagged[index]));
    CHECK([string.mutableCopy copy] == string && [string.mutableCopy hash] == string.hash);
  }
  const char *on_heap[] = {"明", "abcdefgq", "abcdefghij", "eeeeeeeeeeee"};
  for (int index = 0; index < 4; ++index) CHECK_CLASS(@(on_heap[index]), "__NSCFString");
}

static void tagged_pointers_in_the_runtime(void) {
  id number = @5;
  __weak id weak = number;
  CHECK(weak == number && CFGetRetainCount((__bridge CFTypeRef)number) == INTPTR_MAX);
  CHECK([number performSelector:@selector(self)] == number && !object_isClass(number));
  SEND(void, number, sel_registerName("release"));
  objc_setAssociatedObject(number, "key", @"kept", OBJC_ASSOCIATION_RETAIN);
  CHECK_DESCRIBED(objc_getAssociatedObject(number, "key"), "kept");
  objc_removeAssociatedObjects(number);
  @synchronized(number) {
    CHECK(object_getIndexedIvars(number) == NULL);
  }
}

static void mutable_strings(void) {
  NSMutableString *text = [NSMutableString stringWithString:@"小明"];
  NSString *before = [text copy];
  [text appendFormat:@"%d", 18];
  [text insertString:@":" atIndex:2];
  [text deleteCharactersInRange:NSMakeRange(0, 1)];
  [text appendString:text];
  CHECK_DESCRIBED(text, "明:18明:18");
  CHECK_DESCRIBED(before, "小明");
  CHECK([text rangeOfString:@"18"].location == 2 && [text rangeOfString:@"x"].location == NSNotFound);
  CHECK_DESCRIBED([text stringByReplacingOccurrencesOfString:@":" withString:@""], "明18明18");
  CHECK_DESCRIBED([@"a" stringByPaddingToLength:4 withString:@".-" startingAtIndex:1], "a-.-");
  CHECK_STOPS("immutable", [(id)before appendString:@"x"]);
}

static void arrays(void) {
  CHECK_CLASS(@[], "__NSArray0");
  CHECK_CLASS(@[ @1 ], "__NSSingleObjectArrayI");
  NSArray *fixed = @[ @3, [NSObject class], @"b c" ];
  CHECK_CLASS(fixed, "__NSArrayI");
  CHECK([NSArray new] == (id) @[] && [fixed copy] == fixed && [fixed.mutableCopy isEqual:fixed]);

  NSMutableArray *list = [NSMutableArray array];
  __weak id weak = nil;
  @autoreleasepool {
    list[0] = [NSObject new];
    weak = list[0];
    CHECK(weak != nil);
    list[0] = @1.5;
  }
  CHECK(weak == nil);
  [list addObjectsFromArray:@[ @9, @1.5, @2 ]];
  [list removeObject:@1.5];
  CHECK_DESCRIBED([[list sortedArrayUsingSelector:@selector(compare:)] componentsJoinedByString:@"<"], "2<9");

  long sum = 0;
  for (NSNumber *square in [Squares new]) sum += square.longValue;
  CHECK(sum == 20540);
  CHECK_DESCRIBED((@[ @"a", @"小 \"", @[ @1 ] ]),
                  "(\n    a,\n    \"\\U5c0f \\\"\",\n        (\n        1\n    )\n)");
}

static void dictionaries(void) {
  NSMutableString *key = [@"a key too long to tag" mutableCopy];
  NSMutableDictionary *table = [@{key : @1, @2 : @"two", @"c" : [NSNull null]} mutableCopy];
  [key setString:@"changed"];
  CHECK([table[@"a key too long to tag"] isEqual:@1] && [table[@2.0] isEqual:@"two"] && table[key] == nil);
  NSDictionary *before = [table copy];
  table[@"a key too long to tag"] = nil;
  table[@2] = @{};
  CHECK(table.count == 2 && before.count == 3 && table[@"c"] == [NSNull null] && ![table isEqual:before]);
  for (id each in before) table[each] = before[each];
  CHECK([table isEqual:before]);
  [table removeAllObjects];
  CHECK([table isEqual:@{}]);
  CHECK_CLASS(@{@1 : @2}, "__NSSingleEntryDictionaryI");
  CHECK_DESCRIBED((@{@"b" : @1.5, @"a" : @[]}), "{\n    a =     (\n    );\n    b = \"1.5\";\n}");
}

static void exceptions(void) {
  id nothing = nil;
  NSMutableArray *list = [@[ @1, @2 ] mutableCopy];
  CHECK_STOPS("index 2 beyond bounds [0 .. 1]", (void)list[2]);
  CHECK_STOPS("for empty array", (void)@[][0]);
  CHECK_STOPS("cannot be nil", [list addObject:nothing]);
  CHECK_STOPS("cannot be nil", (void)@[ nothing ]);
  CHECK_STOPS("cannot be nil", (void)@{@1 : nothing});
  CHECK_STOPS("-[__NSArrayI addObject:]: unrecognized", [[list copy] addObject:@3]);
  CHECK_STOPS("mutated while", for (id each in list)[list removeObject:each]);
  CHECK_RAISES(@"Mine", "7 is odd", [Failure raise:@"Mine" format:@"%d is odd", 7]);
  CHECK_STOPS("uncaught exception of class NSException: Mine: why", [NSException raise:@"Mine"
                                                                                format:@"why"]);
  CHECK_STOPS("is a tagged pointer", object_setClass(@1, [NSObject class]));
}

static const char *printed_by(void (^work)(void)) {
  static char output[512];
  CHECK(run_in_child(work, output, sizeof output) == 0);
  return output;
}

#define PRINTED(...) \
  printed_by(^{      \
    __VA_ARGS__;     \
  })

static void notes_on_size(void) {
  const char *note =
      "ivarfit: note: the layout of __NSArrayM here is ivarfit's own, so its size is not Apple's\n";
  id list = [NSMutableArray array];
  CHECK_TEXT(PRINTED(SIZE(list); SIZE(list)), note);
  CHECK_TEXT(PRINTED(class_getInstanceSize([list class])), note);
  CHECK(strstr(PRINTED(class_getInstanceSize([Failure class])), "Failure inherits from NSException") != NULL);
  CHECK_TEXT(
      PRINTED(SIZE(@1); SIZE([NSObject new]); SIZE([Squares new]); class_getInstanceSize([NSArray class])),
      "");
  CHECK_TEXT(PRINTED(ivarfit_dump([@"a" substringToIndex:1])),
             "0xa000000000000611 is a tagged pointer, @\"a\" · malloc_size 0\n");
}

int main(void) {
  notes_on_size();
  CHECK_NO_LEAK(numbers);
  CHECK_NO_LEAK(tagged_strings);
  CHECK_NO_LEAK(tagged_pointers_in_the_runtime);
  CHECK_NO_LEAK(arrays);
  CHECK_NO_LEAK(dictionaries);
  mutable_strings();
  exceptions();
}
