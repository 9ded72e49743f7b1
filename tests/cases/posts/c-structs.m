#pragma pack(push, 2)
typedef struct { char a; double b; } Packed;
#pragma pack(pop)
struct __attribute__((packed)) Tight { char a; int b; };
union Either { char bits; struct { char tall : 1; char rich : 1; }; };
typedef NS_ENUM(uint8_t, Sex) { SexMale, SexFemale };

int rounding = 15;
size_t align16(size_t x) { return (x + rounding) & ~rounding; }

#if __LP64__
int word = 8;
#else
int word = 4;
#endif
struct Tight tight = {'a', 1};
NSLog(@"%zu %zu %zu %zu", sizeof(Packed), sizeof tight, sizeof(union Either), sizeof(Sex));
NSLog(@"%d %zu %zu", word, align16(40), offsetof(Packed, b));
void *p = calloc(1, 40);
NSLog(@"%lu", malloc_size(p));
