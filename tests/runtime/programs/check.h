// What the test programs share. Each program passes by exiting with status 0.
#pragma once

#include <Foundation/Foundation.h>
#include <malloc/malloc.h>
#include <objc/objc-internal.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

static inline void fail(const char *file, int line, const char *what, const char *detail) {
  fprintf(stderr, "%s:%d: failed: %s %s\n", file, line, what, detail);
  _exit(1);
}

#define CHECK(...) ((__VA_ARGS__) ? (void)0 : fail(__FILE__, __LINE__, #__VA_ARGS__, ""))

static inline void check_text(const char *file, int line, const char *actual, const char *expected) {
  if (actual == NULL) actual = "(null)";
  if (strcmp(actual, expected) == 0) return;
  fprintf(stderr, "expected: %s\n", expected);
  fail(file, line, "got", actual);
}

#define CHECK_TEXT(actual, expected) check_text(__FILE__, __LINE__, actual, expected)

/// Code under test notes what happens, and the test checks the order.
static char noted_events[512];

static inline void note(const char *event) {
  if (noted_events[0] != '\0') strcat(noted_events, " ");
  strcat(noted_events, event);
}

#define CHECK_EVENTS(expected) (CHECK_TEXT(noted_events, expected), noted_events[0] = '\0')

/// Runs `work` in a child process. Returns its wait status, and what it printed on either stream.
static inline int run_in_child(void (^work)(void), char *output, size_t capacity) {
  int ends[2];
  CHECK(pipe(ends) == 0);
  const pid_t child = fork();
  if (child == 0) {
    const struct rlimit no_core = {0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    dup2(ends[1], STDOUT_FILENO);
    dup2(ends[1], STDERR_FILENO);
    work();
    fflush(stdout);
    _exit(0);
  }
  close(ends[1]);
  FILE *from_child = fdopen(ends[0], "r");
  output[fread(output, 1, capacity - 1, from_child)] = '\0';
  fclose(from_child);
  int status = 0;
  waitpid(child, &status, 0);
  return status;
}

static inline void check_stops(const char *file, int line, const char *message, void (^work)(void)) {
  char output[2048];
  const int status = run_in_child(work, output, sizeof output);
  if (!WIFSIGNALED(status) || WTERMSIG(status) != SIGABRT) fail(file, line, "did not abort;", output);
  if (strstr(output, message) == NULL) fail(file, line, "another message:", output);
}

#define CHECK_STOPS(message, ...)             \
  check_stops(__FILE__, __LINE__, message, ^{ \
    __VA_ARGS__;                              \
  })

static inline void check_raises(const char *file, int line, NSString *name, const char *reason,
                                void (^work)(void)) {
  @try {
    work();
  } @catch (NSException *exception) {
    check_text(file, line, exception.name.UTF8String, name.UTF8String);
    if (strstr(exception.reason.UTF8String, reason) != NULL) return;
    fail(file, line, "another reason:", exception.reason.UTF8String);
  }
  fail(file, line, "did not raise", "");
}

#define CHECK_RAISES(name, reason, ...)             \
  check_raises(__FILE__, __LINE__, name, reason, ^{ \
    __VA_ARGS__;                                    \
  })

static inline unsigned live_blocks(void) {
  malloc_statistics_t statistics;
  malloc_zone_statistics(NULL, &statistics);
  return statistics.blocks_in_use;
}

/// The first run fills method caches, so it is the second that must leave nothing behind.
static inline void check_no_leak(const char *file, int line, void (*test)(void)) {
  unsigned before = 0;
  for (int run = 0; run < 2; ++run) {
    before = live_blocks();
    @autoreleasepool {
      test();
    }
  }
  if (live_blocks() != before) fail(file, line, "leaked", "");
}

#define CHECK_NO_LEAK(test) check_no_leak(__FILE__, __LINE__, test)

struct thread_start {
  void (^__unsafe_unretained work)(int index);
  int index;
  pthread_barrier_t *barrier;
};

static inline void *thread_main(void *argument) {
  const struct thread_start *start = (const struct thread_start *)argument;
  pthread_barrier_wait(start->barrier);
  start->work(start->index);
  return NULL;
}

/// Starts up to 8 threads together, and waits for them.
static inline void on_threads(int count, void (^work)(int index)) {
  pthread_t threads[8];
  struct thread_start starts[8];
  pthread_barrier_t barrier;
  pthread_barrier_init(&barrier, NULL, (unsigned)count);
  for (int index = 0; index < count; ++index) {
    starts[index] = (struct thread_start){work, index, &barrier};
    CHECK(pthread_create(&threads[index], NULL, thread_main, &starts[index]) == 0);
  }
  for (int index = 0; index < count; ++index) pthread_join(threads[index], NULL);
  pthread_barrier_destroy(&barrier);
}

#define ISA_OF(object) (*(const uint64_t *)(__bridge const void *)(object))
#define SEND(Result, receiver, selector) ((Result(*)(id, SEL))objc_msgSend)(receiver, selector)
