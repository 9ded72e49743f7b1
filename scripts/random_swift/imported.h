// The one Objective-C class that the random types use.
__attribute__((objc_root_class))
@interface NSObject {
  Class isa;
}
@end
