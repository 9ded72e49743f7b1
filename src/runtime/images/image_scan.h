#pragma once

#include <string>
#include <vector>

#include "runtime/images/image.h"

namespace ivarfit::runtime {

struct FoundImage {
  Image* image;
  std::string path;
};

/// The loaded images that have a registration object and that the runtime has not read, dependencies first.
std::vector<FoundImage> find_new_images();

/// The paths of the images that the runtime has read. Guarded by metadata_lock.
std::vector<const char*>& image_names();

}  // namespace ivarfit::runtime
