#include <malloc/malloc.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  void* block = calloc(1, 36);
  printf("%zu\n", malloc_size(block));
  free(block);
}
