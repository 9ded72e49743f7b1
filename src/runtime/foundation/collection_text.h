#pragma once

#include <Foundation/Foundation.h>

namespace ivarfit::runtime {

/// An array or a dictionary in the old property-list style, as NSLog prints it on a device.
NSString *describe_collection(id collection);

}  // namespace ivarfit::runtime
