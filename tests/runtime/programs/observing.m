// flags: -fobjc-arc
// Key-value coding, and observing by a run-time subclass.
#include "check.h"

@interface Pet : NSObject {
 @public
  short _legs;
}
@property int age;
@property float weight;
@property(getter=isTame) BOOL tame;
@property(copy) NSString *name;
@property Pet *mate;
@property CGRect pen;
@property long quiet;
@end
@implementation Pet
+ (BOOL)automaticallyNotifiesObserversOfQuiet {
  return NO;
}
@end

@interface Watcher : NSObject
@end
@implementation Watcher
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
  note([NSString stringWithFormat:@"%@:%@>%@", path, change[NSKeyValueChangeOldKey], change[@"new"]]
           .UTF8String);
}
@end

@interface Vain : Watcher
@property int age;
@end
@implementation Vain
- (void)dealloc {
  self.age = 99;
  [self removeObserver:self forKeyPath:@"age"];
}
@end

static const NSKeyValueObservingOptions both = NSKeyValueObservingOptionOld | NSKeyValueObservingOptionNew;

static void coding(void) {
  Pet *pet = [Pet new];
  [pet setValuesForKeysWithDictionary:@{@"age" : @"3", @"legs" : @4, @"tame" : @YES, @"mate" : [Pet new]}];
  [pet setValue:@0.5 forKeyPath:@"mate.weight"];
  CHECK(pet.age == 3 && pet->_legs == 4 && pet.mate.weight == 0.5F);
  CHECK([[pet valueForKey:@"tame"] isEqual:@YES] && [[pet valueForKey:@"legs"] isEqual:@4]);
  CHECK(([[@[ pet, pet.mate ] valueForKeyPath:@"age"] isEqual:@[ @3, @0 ]]));
}

static void the_subclass(void) {
  Pet *pet = [Pet new];
  Watcher *watcher = [Watcher new];
  const size_t block = malloc_size((__bridge void *)pet);
  const uint64_t flags = ISA_OF(pet) & ~objc_debug_isa_class_mask;
  [pet addObserver:watcher forKeyPath:@"age" options:both context:NULL];
  Class made = object_getClass(pet);
  CHECK_TEXT(class_getName(made), "NSKVONotifying_Pet");
  CHECK([pet class] == [Pet class] && class_getSuperclass(made) == [Pet class]);
  CHECK(class_getInstanceSize(made) == class_getInstanceSize([Pet class]));
  CHECK(malloc_size((__bridge void *)pet) == block && (ISA_OF(pet) & ~objc_debug_isa_class_mask) == flags);
  [pet removeObserver:watcher forKeyPath:@"age"];
  CHECK(object_getClass(pet) == [Pet class]);

  Method *methods = class_copyMethodList(made, NULL);
  for (Method *each = methods; *each != NULL; ++each) note(sel_getName(method_getName(*each)));
  free((void *)methods);
  CHECK_EVENTS("setAge: class dealloc _isKVOA");
}

static void changes(void) {
  Pet *pet = [Pet new];
  Watcher *watcher = [Watcher new];
  for (NSString *key in @[ @"age", @"weight", @"name", @"legs", @"quiet" ]) {
    [pet addObserver:watcher forKeyPath:key options:both context:NULL];
  }
  pet.age = -2, pet.weight = 1.5F, pet.name = @"Rex", pet.quiet = 1, pet->_legs = 3;
  [Pet new].age = 9;
  [pet setValue:@4 forKey:@"legs"];
  CHECK_EVENTS("age:0>-2 weight:0>1.5 name:<null>>Rex legs:3>4");
  [pet willChangeValueForKey:@"quiet"];
  pet.quiet = 2;
  [pet didChangeValueForKey:@"quiet"];
  [pet didChangeValueForKey:@"quiet"];
  CHECK_EVENTS("quiet:1>2");
  [pet addObserver:watcher forKeyPath:@"tame" options:NSKeyValueObservingOptionInitial | both context:NULL];
  CHECK_EVENTS("tame:(null)>0");
}

static void paths(void) {
  Pet *pet = [Pet new], *first = [Pet new], *second = [Pet new];
  Watcher *watcher = [Watcher new];
  pet.mate = first;
  [pet addObserver:watcher forKeyPath:@"mate.age" options:both context:NULL];
  first.age = 1;
  pet.mate = second;
  first.age = 5;
  second.age = 2;
  CHECK_EVENTS("mate.age:0>1 mate.age:1>0 mate.age:0>2");
  CHECK(object_getClass(first) == [Pet class]);
}

static void removal_in_dealloc(void) {
  @autoreleasepool {
    Vain *vain = [Vain new];
    [vain addObserver:vain forKeyPath:@"age" options:both context:NULL];
  }
  CHECK_EVENTS("age:0>99");
}

static void misuse(void) {
  Pet *pet = [Pet new];
  CHECK_STOPS("wings", [pet valueForKey:@"wings"]);
  CHECK_STOPS("set to nil", [pet setValue:nil forKey:@"age"]);
  CHECK_STOPS("not an observer of age", [pet removeObserver:pet forKeyPath:@"age"]);
  CHECK_STOPS("NSValue", [pet addObserver:pet forKeyPath:@"pen" options:0 context:NULL]);
}

int main(void) {
  CHECK_NO_LEAK(coding);
  CHECK_NO_LEAK(the_subclass);
  // These objects die while they are observed.
  CHECK_NO_LEAK(changes);
  CHECK_NO_LEAK(paths);
  CHECK_NO_LEAK(removal_in_dealloc);
  misuse();
}
