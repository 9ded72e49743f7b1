// One source for both runtimes, so it keeps to the Objective-C that GCC knows.
// usage: workloads 1|2   With 2, another thread exists, idle. Prints "name<TAB>nanoseconds" for each
// workload.
#import <Foundation/Foundation.h>
#include <objc/runtime.h>
#include <pthread.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { operations = 100000, repeats = 7, batch_size = 10000 };

/// 40 bytes, with its isa.
@interface Plain : NSObject {
 @public
  long first, second, third, fourth;
}
- (long)first;
@end

@implementation Plain
- (long)first {
  return first;
}
@end

@interface Custom : Plain
@end

@implementation Custom
- (id)init {
  if ((self = [super init])) first = 1;
  return self;
}

- (void)dealloc {
  first = 0;
  [super dealloc];
}
@end

static Plain *volatile subject;

static void lifetime(void) {
  for (int index = 0; index < operations; ++index) [[[Plain alloc] init] release];
}

static void custom_lifetime(void) {
  for (int index = 0; index < operations; ++index) [[[Custom alloc] init] release];
}

static void batches(void) {
  static id objects[batch_size];
  for (int batch = 0; batch < operations / batch_size; ++batch) {
    for (int index = 0; index < batch_size; ++index) objects[index] = [[Plain alloc] init];
    for (int index = 0; index < batch_size; ++index) [objects[index] release];
  }
}

static void sends(void) {
  Plain *object = subject;
  for (int index = 0; index < operations; ++index) [object first];
}

static void retain_release(void) {
  Plain *object = subject;
  for (int index = 0; index < operations; ++index) {
    [object retain];
    [object release];
  }
}

static double thread_nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void measure(const char *name, void (*workload)(void)) {
  double best = 1e18;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const double start = thread_nanoseconds();
    workload();
    const double elapsed = thread_nanoseconds() - start;
    if (elapsed < best) best = elapsed;
  }
  printf("%s\t%.3f\n", name, best / operations);
}

static void *stay_idle(void *argument) {
  pause();
  return argument;
}

int main(int argc, char **argv) {
  pthread_t idle;
  if (argc != 2 || class_getInstanceSize([Plain class]) != 40) return 2;
  if (argv[1][0] == '2' && pthread_create(&idle, NULL, stay_idle, NULL) != 0) return 2;
  subject = [[Plain alloc] init];

  measure("alloc + init + release", lifetime);
  measure("the same, 10,000 live at once", batches);
  measure("the same, with its own init and dealloc", custom_lifetime);
  measure("message send", sends);
  measure("retain + release", retain_release);
  return 0;
}
