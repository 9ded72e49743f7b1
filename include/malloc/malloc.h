/* The interface of libivarfit_malloc.so beyond <stdlib.h>: Apple's block sizes and zones, on Linux. */
#ifndef IVARFIT_MALLOC_MALLOC_H
#define IVARFIT_MALLOC_MALLOC_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): programs name struct _malloc_zone_t. */
#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* The Mach types that the calls below are declared with. The only task is the calling process. */
typedef int boolean_t;
typedef int kern_return_t;
typedef unsigned task_t;
typedef uintptr_t vm_address_t;
typedef uintptr_t vm_size_t;
typedef struct {
  vm_address_t address;
  vm_size_t size;
} vm_range_t;

#ifndef KERN_SUCCESS
#define KERN_SUCCESS 0
#define KERN_FAILURE 5
#endif
#ifndef mach_task_self
#define mach_task_self() ((task_t)0)
#endif

typedef struct malloc_statistics_t {
  unsigned blocks_in_use;
  size_t size_in_use;     /* The sum of the live blocks' malloc_size. */
  size_t max_size_in_use; /* The highest size_allocated so far. */
  size_t size_allocated;  /* What the zone holds, free slots included. */
} malloc_statistics_t;

struct mstats {
  size_t bytes_total;
  size_t chunks_used;
  size_t bytes_used;
  size_t chunks_free;
  size_t bytes_free;
};

/* A heap that can be measured and destroyed as a whole. The malloc_zone_ calls go through this table. */
typedef struct _malloc_zone_t {
  void* reserved1;
  void* reserved2;
  size_t (*size)(struct _malloc_zone_t* zone, const void* pointer);
  void* (*malloc)(struct _malloc_zone_t* zone, size_t size);
  void* (*calloc)(struct _malloc_zone_t* zone, size_t count, size_t size);
  void* (*valloc)(struct _malloc_zone_t* zone, size_t size);
  void (*free)(struct _malloc_zone_t* zone, void* pointer);
  void* (*realloc)(struct _malloc_zone_t* zone, void* pointer, size_t size);
  void (*destroy)(struct _malloc_zone_t* zone);
  const char* zone_name;
  /* A zone of your own may leave the rest null. */
  unsigned (*batch_malloc)(struct _malloc_zone_t* zone, size_t size, void** results, unsigned count);
  void (*batch_free)(struct _malloc_zone_t* zone, void** pointers, unsigned count);
  struct malloc_introspection_t* introspect;
  unsigned version;
  /* Read from versions 5, 6, 8 and 10 on, in this order. */
  void* (*memalign)(struct _malloc_zone_t* zone, size_t alignment, size_t size);
  void (*free_definite_size)(struct _malloc_zone_t* zone, void* pointer, size_t size);
  size_t (*pressure_relief)(struct _malloc_zone_t* zone, size_t goal);
  boolean_t (*claimed_address)(struct _malloc_zone_t* zone, void* pointer);
} malloc_zone_t;

/* What an enumerator can be asked for. These zones report the first kind only. */
#define MALLOC_PTR_IN_USE_RANGE_TYPE 1
#define MALLOC_PTR_REGION_RANGE_TYPE 2
#define MALLOC_ADMIN_REGION_RANGE_TYPE 4

typedef kern_return_t memory_reader_t(task_t task, vm_address_t address, vm_size_t size, void** local);
typedef void vm_range_recorder_t(task_t task, void* context, unsigned type, vm_range_t* ranges,
                                 unsigned count);

typedef struct malloc_introspection_t {
  kern_return_t (*enumerator)(task_t task, void* context, unsigned type_mask, vm_address_t zone,
                              memory_reader_t reader, vm_range_recorder_t recorder);
  size_t (*good_size)(malloc_zone_t* zone, size_t size);
  boolean_t (*check)(malloc_zone_t* zone);
  void (*print)(malloc_zone_t* zone, boolean_t verbose);
  /* These three are null in this library's zones, which take their own locks. */
  void (*log)(malloc_zone_t* zone, void* address);
  void (*force_lock)(malloc_zone_t* zone);
  void (*force_unlock)(malloc_zone_t* zone);
  void (*statistics)(malloc_zone_t* zone, malloc_statistics_t* statistics);
} malloc_introspection_t;

/* Blocks */

/* The size of a live block, in constant time. 0 for null, foreign, interior and freed pointers. */
size_t malloc_size(const void* pointer);
/* The malloc_size that a request for `size` bytes would get. */
size_t malloc_good_size(size_t size);
/* As realloc, but frees the old block when it fails. */
void* reallocf(void* pointer, size_t size);
/* True for any address inside a live block, and for some others that a zone holds. */
boolean_t malloc_claimed_address(void* pointer);

/* Zones */

/* The zone behind malloc, for blocks of every size. */
malloc_zone_t* malloc_default_zone(void);
/* Both arguments are hints, and unused. Plain free, realloc and malloc_size work on the zone's blocks. */
malloc_zone_t* malloc_create_zone(vm_size_t start_size, unsigned flags);
/* Frees the zone and all its blocks, live or not. The default zone stays as it is. */
void malloc_destroy_zone(malloc_zone_t* zone);
/* Null wherever malloc_size is 0. */
malloc_zone_t* malloc_zone_from_ptr(const void* pointer);
/* Copies the name; null removes it. */
void malloc_set_zone_name(malloc_zone_t* zone, const char* name);
const char* malloc_get_zone_name(malloc_zone_t* zone);
/* Makes a zone of your own known to free, realloc, malloc_size and the calls that cover all zones. */
void malloc_zone_register(malloc_zone_t* zone);
void malloc_zone_unregister(malloc_zone_t* zone);
/* The default zone comes first. The array is the library's, and changes as zones come and go. */
kern_return_t malloc_get_all_zones(task_t task, memory_reader_t reader, vm_address_t** zones,
                                   unsigned* count);

void* malloc_zone_malloc(malloc_zone_t* zone, size_t size);
void* malloc_zone_calloc(malloc_zone_t* zone, size_t count, size_t size);
void* malloc_zone_valloc(malloc_zone_t* zone, size_t size);
/* `alignment` is a power of two, and at least the size of a pointer. */
void* malloc_zone_memalign(malloc_zone_t* zone, size_t alignment, size_t size);
void* malloc_zone_realloc(malloc_zone_t* zone, void* pointer, size_t size);
void malloc_zone_free(malloc_zone_t* zone, void* pointer);
/* Returns how many of the `count` blocks it allocated. */
unsigned malloc_zone_batch_malloc(malloc_zone_t* zone, size_t size, void** results, unsigned count);
void malloc_zone_batch_free(malloc_zone_t* zone, void** pointers, unsigned count);
boolean_t malloc_zone_claimed_address(malloc_zone_t* zone, void* pointer);

/* A zone like any other: its blocks are never purged, so malloc_make_nonpurgeable always gives 0. */
malloc_zone_t* malloc_default_purgeable_zone(void);
void malloc_make_purgeable(void* pointer);
int malloc_make_nonpurgeable(void* pointer);

/* Typed allocation. Each is the call of the plain name; the type changes nothing. */

typedef unsigned long long malloc_type_id_t;

void* malloc_type_malloc(size_t size, malloc_type_id_t type);
void* malloc_type_calloc(size_t count, size_t size, malloc_type_id_t type);
void* malloc_type_realloc(void* pointer, size_t size, malloc_type_id_t type);
void* malloc_type_valloc(size_t size, malloc_type_id_t type);
void* malloc_type_aligned_alloc(size_t alignment, size_t size, malloc_type_id_t type);
int malloc_type_posix_memalign(void** result, size_t alignment, size_t size, malloc_type_id_t type);
void malloc_type_free(void* pointer, malloc_type_id_t type);
void* malloc_type_zone_malloc(malloc_zone_t* zone, size_t size, malloc_type_id_t type);
void* malloc_type_zone_calloc(malloc_zone_t* zone, size_t count, size_t size, malloc_type_id_t type);
void* malloc_type_zone_realloc(malloc_zone_t* zone, void* pointer, size_t size, malloc_type_id_t type);
void* malloc_type_zone_valloc(malloc_zone_t* zone, size_t size, malloc_type_id_t type);
void* malloc_type_zone_memalign(malloc_zone_t* zone, size_t alignment, size_t size, malloc_type_id_t type);
void malloc_type_zone_free(malloc_zone_t* zone, void* pointer, malloc_type_id_t type);

/* Upkeep and inspection. A null zone means all zones. */

/* Gives free memory back to the system: at least `goal` bytes if it can, or all for 0. Returns the bytes. */
size_t malloc_zone_pressure_relief(malloc_zone_t* zone, size_t goal);
/* Exact while no other thread allocates or frees. */
void malloc_zone_statistics(malloc_zone_t* zone, malloc_statistics_t* statistics);
/* Checks the heap's invariants. On damage, says where on standard error and returns false. */
boolean_t malloc_zone_check(malloc_zone_t* zone);
/* Prints the statistics on standard output, and with `verbose` each live block. No other thread may
   destroy a zone meanwhile. */
void malloc_zone_print(malloc_zone_t* zone, boolean_t verbose);
#ifdef __cplusplus
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
#endif
struct mstats mstats(void);
#ifdef __cplusplus
#pragma GCC diagnostic pop
#endif

/* Not on Apple's systems */

/* Calls `visit` for each block that was live when the walk began and still is. No lock is held during a
   call, so `visit` may allocate and free. Returns false if there was no memory for the list of blocks. */
boolean_t ivarfit_malloc_walk(malloc_zone_t* zone, void (*visit)(void* context, void* block, size_t size),
                              void* context);
/* The size rule that IVARFIT_ALLOCATOR chose: "nano", "xzone" or "nano-on-xzone". */
const char* ivarfit_malloc_size_rule(void);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
/* NOLINTEND(bugprone-reserved-identifier) */

#endif
