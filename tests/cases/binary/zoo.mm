// One of everything that an ivar list can hold, with no SDK.
#if __OBJC_BOOL_IS_BOOL
typedef bool BOOL;
#else
typedef signed char BOOL;
#endif

__attribute__((objc_root_class))
@interface NSObject {
  Class isa;
}
@end
@interface NSString : NSObject
@end
@interface UIView : NSObject
@end
@protocol Drawing
@end
@protocol Sizing
@end

struct CGPoint {
  double x, y;
};
typedef float Vector4 __attribute__((vector_size(16)));

namespace zoo {
template <typename First, typename Second>
struct Pair {
  Pair();
  ~Pair();
  First first;
  Second second;
};
}  // namespace zoo

@interface Animal : NSObject
@end

@interface Bird : Animal {
  char wings;
  double span;
}
@end
@implementation Bird
@end

@implementation Animal {
  int legs;
  char tail;
}
@end

@interface Everything : NSObject {
  unsigned low : 3;
  unsigned high : 9;
  unsigned char flag : 1;
  CGPoint point;
  zoo::Pair<int, char> pair;
  short grid[2][3];
  Vector4 vector;
  const char *text;
  id<Drawing, Sizing> delegate;
  void (^done)(int);
}
@property(nonatomic) long long total;
@property(strong) NSString *name;
@property(nonatomic) bool visible;
@end
@implementation Everything
@end

@interface Badge : UIView
@property(nonatomic) int count;
@end
@implementation Badge
@end

extern "C" void elsewhere();
int main() { elsewhere(); }
