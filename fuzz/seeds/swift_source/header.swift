typedef NS_ENUM(uint8_t, Mode) { A } NS_SWIFT_NAME(Kind);
typedef struct Tag { int a; } Pair, *Ref;
typedef NSString *Key NS_TYPED_ENUM;
typedef void (^Handler)(int);
enum Plain : short { B };
@protocol C <NSObject> @end
@interface C : NSObject
@property (class) C *shared;
+ (instancetype)make;
@end
struct S { var a: Kind, b: Key, c = C.make(), d: Handler, e: Plain, f: CProtocol }
