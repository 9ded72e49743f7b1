#include <dlfcn.h>

int main(int argc, char** argv) {
  int (*run)(void) = (int (*)(void))dlsym(dlopen(argv[argc - 1], RTLD_NOW | RTLD_LOCAL), "run");
  return run();
}
