#pragma once

#include <Foundation/Foundation.h>
#include <objc/runtime.h>

namespace ivarfit::runtime {

/// Says what the launch is about to do in place of the system.
inline void announce(const char *step, id object) {
  fflush(stdout);
  fprintf(stderr, "ivarfit: %s %s\n", step, object_getClassName(object));
}

/// The controller that a storyboard would name: ViewController, or else the program's only one. It lives as
/// long as the app. Nil if there is none, or no telling.
inline id first_controller(Class base) {
  NSMutableArray<Class> *candidates = [NSMutableArray array];
  Class *classes = objc_copyClassList(nullptr);
  for (Class *each = classes; *each != Nil; ++each) {
    Class ancestor = class_getSuperclass(*each);
    while (ancestor != Nil && ancestor != base) ancestor = class_getSuperclass(ancestor);
    if (ancestor != Nil) [candidates addObject:*each];
  }
  free(static_cast<void *>(classes));
  Class usual = objc_lookUpClass("ViewController");
  if ([candidates containsObject:usual]) candidates = [NSMutableArray arrayWithObject:usual];
  for (Class each in [NSArray arrayWithArray:candidates]) [candidates removeObject:class_getSuperclass(each)];
  if (candidates.count > 1) {
    fprintf(stderr, "ivarfit: loading no view controller, since none of these is named ViewController: %s\n",
            [candidates componentsJoinedByString:@", "].UTF8String);
    return nil;
  }
  static id controller = [candidates.firstObject new];
  return controller;
}

}  // namespace ivarfit::runtime
