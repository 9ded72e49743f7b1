// ivarfit_dump on every kind of ivar and object.
#include "check.h"

@interface Base : NSObject {
 @public
  char letter;
  short small;
}
@end
@implementation Base
@end

struct __attribute__((packed)) Packed {
  char first;
  int second;
};

@interface Sample : Base {
 @public
  unsigned low : 3, high : 9;
  double real;
  NSString *text;
  id dangling;
  struct {
    id first;
    NSString *second;
    CGPoint point;
  } nested;
  int numbers[3];
  char word[4];
  BOOL flag;
  struct Packed packed;
}
@end
@implementation Sample
@end

static char printed[8192];

/// With each run of spaces as one.
static void dump(id object) {
  CHECK(run_in_child(
            ^{
              ivarfit_dump(object);
            },
            printed, sizeof printed) == 0);
  char *kept = printed;
  for (const char *next = printed; *next != '\0'; ++next) {
    if (next[0] != ' ' || next[1] != ' ') *kept++ = *next;
  }
  *kept = '\0';
}

#define CHECK_PRINTED(text) \
  (strstr(printed, text) ? (void)0 : fail(__FILE__, __LINE__, text " is not in\n", printed))

int main(void) {
  Sample *sample = [[Sample new] retain];
  sample->letter = 'a';
  sample->small = -2;
  sample->low = 5;
  sample->high = 300;
  sample->real = 180.5;
  sample->text = @"小明";
  sample->dangling = (id)0x1230;
  sample->nested.first = sample;
  sample->nested.point.y = 0.1;
  sample->numbers[2] = 7;
  strcpy(sample->word, "abc");
  sample->flag = YES;
  sample->packed.second = 1;
  dump(sample);
  CHECK_PRINTED("class_getInstanceSize 96 · malloc_size 96\n");
  CHECK_PRINTED(" 0x00000965fffe0061\n");
  CHECK_PRINTED("bits 56-63 extra_rc 2\n");
  CHECK_PRINTED("8 1 0x61 char letter 'a' (97)\n 9 1 0x00 ░░░░ hole\n 10 2 0xfffe short small -2\n");
  CHECK_PRINTED("12:0 3 bits 0x5 bit-field low 5\n 12:3 9 bits 0x12c bit-field high 300\n");
  CHECK_PRINTED("0x4066900000000000 double real 180.5\n");
  CHECK_PRINTED("@\"小明\"\n");
  CHECK_PRINTED("id dangling 0x1230\n");
  CHECK_PRINTED(" Sample\n 48 8 0x0000000000000000 NSString * nested.second nil\n");
  CHECK_PRINTED("double nested.point.y 0.1\n");
  CHECK_PRINTED("int[3] numbers {0, 0, 7}\n");
  CHECK_PRINTED("word \"abc\"\n");
  CHECK_PRINTED("BOOL flag YES\n");
  CHECK_PRINTED("Packed packed 00 01 00 00 00\n 94 2 0x0000 ░░░░ tail padding\n");

  dump([NSObject new]);
  CHECK_PRINTED("8 8 0x0000000000000000 ···· allocator slack\n");
  dump(class_createInstanceFromZone([Base class], 0, malloc_create_zone(0, 0)));
  CHECK_PRINTED("raw: only the class pointer Base\n");
  dump([Base class]);
  CHECK_PRINTED("class NSObject\n");
  dump(Block_copy(^{
    return sample;
  }));
  CHECK_PRINTED("(captures)");
  dump(nil);
  CHECK_TEXT(printed, "nil\n");
  dump(calloc(1, 16));
  CHECK_PRINTED("is not a live object");
}
