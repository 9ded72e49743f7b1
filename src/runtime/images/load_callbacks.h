#pragma once

#include "runtime/images/image.h"

namespace ivarfit::runtime {

/// Tells the functions that were given to objc_addLoadImageFunc, now and later, about the image.
void announce_image(const Image& image);

}  // namespace ivarfit::runtime
