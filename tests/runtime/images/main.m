// Classes across an executable, a library and a plug-in. The argument is the folder that holds them.
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): for dladdr.
#include <dlfcn.h>

#include "../programs/check.h"
#include "Base.h"

@implementation Middle
+ (void)load {
  strcat(load_events, "middle ");
}
@end

@implementation Base (Executable)
- (void)fromExecutable {
}
@end

__attribute__((weak_import))
@interface Missing : NSObject
@end
@interface Orphan : Missing
@end
@implementation Orphan
@end

static void *open_library(const char *folder, const char *name) {
  void *library = dlopen([NSString stringWithFormat:@"%s/%s", folder, name].UTF8String, RTLD_NOW);
  if (library == NULL) fail(__FILE__, __LINE__, "dlopen:", dlerror());
  return library;
}

static ptrdiff_t offset_of(Class cls, const char *name) {
  return ivar_getOffset(class_getInstanceVariable(cls, name));
}

static void note_image(const struct mach_header *header) {
  Dl_info image;
  CHECK(dladdr(header, &image) != 0);
  note(strrchr(image.dli_fname, '/') + 1);
}

int main(int argc, char **argv) {
  CHECK(argc == 2);
  CHECK_TEXT(load_events, "base middle ");
  CHECK([Base sharedProtocol] == @protocol(Shared));
  CHECK([Missing class] == Nil && [Orphan class] == Nil && objc_getClass("Orphan") == Nil);

  // Compiled at 12 and 16. Base really ends at 25, so both move by 13, rounded up to the double's alignment.
  CHECK(offset_of([Middle class], "number") == 28 && offset_of([Middle class], "real") == 32);
  Middle *middle = [Middle new];
  CHECK(class_getInstanceSize([Middle class]) == 40 && malloc_size(middle) == 48);
  [middle fillHiddenIvars];
  middle->number = -1;
  middle->real = -1;
  CHECK([middle hiddenIvarsAreWhole] && [middle.description hasPrefix:@"<Middle: 0x"]);

  CHECK(objc_getClass("Plugin") == Nil);
  objc_addLoadImageFunc(note_image);
  CHECK_EVENTS("libivarfit_objc.so libbase.so test");
  setenv("PLUGIN", [NSString stringWithFormat:@"%s/libplugin.so", argv[1]].UTF8String, 1);
  open_library(argv[1], "libopener.so");
  CHECK_EVENTS("libopener.so libplugin.so");
  Class plugin = objc_getClass("Plugin");
  CHECK_TEXT(load_events, "base middle opener plugin ");
  CHECK(offset_of(plugin, "last") == 40 && malloc_size([plugin new]) == 48);
  CHECK_TEXT(strrchr(class_getImageName(plugin), '/'), "/libplugin.so");
  CHECK_TEXT(middle.description.UTF8String, "from the plugin");

  void *stray = open_library(argv[1], "libunregistered.so");
  CHECK_STOPS("class Stray is in an image that was never registered",
              ((void (*)(void))dlsym(stray, "make_stray"))());
  CHECK_STOPS("-[Middle description] was sent from an image that was never registered",
              ((void (*)(id))dlsym(stray, "send_from_stray"))(middle));
}
