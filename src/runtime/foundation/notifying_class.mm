#include "runtime/foundation/notifying_class.h"

#include <unordered_map>

#include "runtime/foundation/key_values.h"
#include "runtime/support/immortal.h"

/// Associated with a dying object, so that it goes after that object's own -dealloc, which may still remove
/// observers, and before its memory does.
@interface IvarfitObserverSweeper : NSObject {
 @public
  id _dying;
  void (*_forget)(id);
}
@end

@implementation IvarfitObserverSweeper

- (void)dealloc {
  _forget(_dying);
  [super dealloc];
}

@end

namespace ivarfit::runtime {
namespace {

/// Each notifying class, by itself and by the class that it extends.
std::unordered_map<Class, Class> &notifying_classes() {
  static Immortal<std::unordered_map<Class, Class>> classes;
  return *classes;
}

template <typename... Arguments>
void call_inherited(Class original, id object, SEL selector, Arguments... arguments) {
  const IMP inherited = class_getMethodImplementation(original, selector);
  reinterpret_cast<void (*)(id, SEL, Arguments...)>(inherited)(object, selector, arguments...);
}

Class make_notifying_class(id object, void (*forget)(id)) {
  Class original = object_getClass(object);
  Class public_class = [object class];
  const std::string name = std::string("NSKVONotifying_") + class_getName(original);
  Class made = objc_allocateClassPair(original, name.c_str(), 0);
  if (made == Nil) {
    stop_in(object, @selector(addObserver:forKeyPath:options:context:), @"cannot make the class %s",
            name.c_str());
  }
  const auto add = [made](SEL selector, const char *types, id block) {
    class_addMethod(made, selector, imp_implementationWithBlock(block), types);
  };
  // The latest method is listed first, and programs print the list.
  add(sel_registerName("_isKVOA"), "B16@0:8", ^BOOL(id) {
    return YES;
  });
  add(@selector(dealloc), "v16@0:8", ^(id dying) {
    IvarfitObserverSweeper *sweeper = [IvarfitObserverSweeper new];
    sweeper->_dying = dying;
    sweeper->_forget = forget;
    objc_setAssociatedObject(dying, sweeper, sweeper, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    [sweeper release];
    call_inherited(original, dying, @selector(dealloc));
  });
  add(@selector(class), "#16@0:8", ^Class(id) {
    return public_class;
  });
  objc_registerClassPair(made);
  return made;
}

template <typename Value>
IMP notifying_setter(Class original, SEL setter, NSString *key) {
  return imp_implementationWithBlock(^(id object, Value value) {
    [object willChangeValueForKey:key];
    call_inherited(original, object, setter, value);
    [object didChangeValueForKey:key];
  });
}

}  // namespace

void start_notifying(id object, NSString *key, void (*forget)(id)) {
  Class current = object_getClass(object);
  if (!notifying_classes().contains(current)) {
    Class made = make_notifying_class(object, forget);
    notifying_classes()[current] = notifying_classes()[made] = made;
  }
  Class notifying = notifying_classes()[current];
  Class original = class_getSuperclass(notifying);

  Method setter = setter_for(original, key);
  const bool is_overridden = setter_for(notifying, key) != setter;
  if (setter != nullptr && !is_overridden && [original automaticallyNotifiesObserversForKey:key]) {
    SEL name = method_getName(setter);
    with_value_type(value_type_of(setter), object, name, key, [&]<typename Value>(Value) {
      class_addMethod(notifying, name, notifying_setter<Value>(original, name, key),
                      method_getTypeEncoding(setter));
    });
  }
  object_setClass(object, notifying);
}

void stop_notifying(id object) {
  Class current = object_getClass(object);
  const auto found = notifying_classes().find(current);
  if (found != notifying_classes().end() && found->second == current) {
    object_setClass(object, class_getSuperclass(current));
  }
}

}  // namespace ivarfit::runtime
