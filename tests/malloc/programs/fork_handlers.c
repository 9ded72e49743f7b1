/* Fork handlers that are registered before the allocator's run while it holds all its locks. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static int calls;

static void allocate(void) {
  free(malloc(1000000));
  free(malloc(100 + 16 * ++calls));
}

static void register_handlers(void) { pthread_atfork(allocate, allocate, allocate); }
__attribute__((used, section(".preinit_array"))) static void (*const early)(void) = register_handlers;

int main(void) {
  int status = -1;
  alarm(60);
  if (fork() == 0) _exit(calls);
  wait(&status);
  printf("parent=%d child=%d\n", calls, WEXITSTATUS(status));
  return 0;
}
