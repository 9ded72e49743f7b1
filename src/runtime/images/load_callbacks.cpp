#include "runtime/images/load_callbacks.h"

#include <dlfcn.h>

#include <vector>

#include "runtime/support/immortal.h"
#include "runtime/support/locks.h"

namespace ivarfit::runtime {
namespace {

/// Guarded by metadata_lock. Whichever of an image and a callback comes second makes the call, with no lock.
struct Announcements {
  std::vector<const mach_header*> headers;
  std::vector<objc_func_loadImage> callbacks;
};

Announcements& announcements() {
  static Immortal<Announcements> all;
  return *all;
}

}  // namespace

void announce_image(const Image& image) {
  Dl_info home{};
  dladdr(&image, &home);
  const auto* header = static_cast<const mach_header*>(home.dli_fbase);
  std::unique_lock lock(metadata_lock);
  announcements().headers.push_back(header);
  const std::vector callbacks = announcements().callbacks;
  lock.unlock();
  for (const objc_func_loadImage callback : callbacks) callback(header);
}

}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

void objc_addLoadImageFunc(objc_func_loadImage callback) {
  std::unique_lock lock(metadata_lock);
  announcements().callbacks.push_back(callback);
  const std::vector headers = announcements().headers;
  lock.unlock();
  for (const mach_header* header : headers) callback(header);
}
