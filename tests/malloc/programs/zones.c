/* A C program written for Apple's systems. */
#include <malloc/malloc.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  malloc_zone_t* zone = malloc_create_zone(0, 0);
  malloc_statistics_t statistics;
  malloc_set_zone_name(zone, "Mine");
  zone->malloc(zone, 129);
  malloc_zone_statistics(zone, &statistics);
  printf("%s %zu %zu %s\n", ivarfit_malloc_size_rule(), malloc_size(calloc(1, 36)), statistics.size_in_use,
         malloc_get_zone_name(zone));
  malloc_destroy_zone(zone);
  return 0;
}
