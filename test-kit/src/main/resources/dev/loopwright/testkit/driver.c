// Runs a test program at each size on its command line, twice: with buffers that start at an unmapped page, and
// with buffers that end at one. Prints "result SIZE DIGEST" for each run and "arm SIZE ID COUNT" for each counter.
// A first argument "stack=KIB" limits the stack.
#define _DEFAULT_SOURCE
#include "corpus.h"
#if __STDC_HOSTED__
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#else
#include "bare.h"
#endif

typedef struct Region {
  unsigned char *start;
  size_t bytes;
  void *mapping;
  size_t mapped;
  struct Region *next;
} Region;

enum { ARMS = 1 << 16 };

static Region *regions;
static int flush_with_end, arms_seen;
static uint64_t state, digest, arm_counts[ARMS];

static uint64_t scramble(uint64_t x) {
  x = (x ^ x >> 32) * 0xd6e8feb86659fd93u;
  x = (x ^ x >> 32) * 0xd6e8feb86659fd93u;
  return x ^ x >> 32;
}

static uint64_t random_bits(void) { return scramble(state += 0x9e3779b97f4a7c15u); }
static int random_int(void) { return (int)(random_bits() % 2001) - 1000; }

static void *checked(void *result, void *failure) {
  if (result == failure) perror("driver"), exit(2);
  return result;
}

static Region *watch(void *start, size_t bytes) {
  Region *region = checked(malloc(sizeof *region), NULL);
  *region = (Region){.start = start, .bytes = bytes, .next = regions};
  return regions = region;
}

static void *guarded(size_t bytes) {
  size_t page = sysconf(_SC_PAGESIZE), usable = (bytes + page - 1) / page * page, mapped = page + usable + page;
  unsigned char *mapping = checked(mmap(NULL, mapped, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), MAP_FAILED);
  if (usable > 0 && mprotect(mapping + page, usable, PROT_READ | PROT_WRITE) != 0) perror("driver"), exit(2);
  Region *region = watch(mapping + page + (flush_with_end ? usable - bytes : 0), bytes);
  region->mapping = mapping, region->mapped = mapped;
  return region->start;
}

#define ELEMENT(name, type, random_value)                                                                            \
  static type *fill_##name(type *cells, long count) {                                                                \
    for (long i = 0; i < count; i++) cells[i] = (random_value);                                                      \
    return cells;                                                                                                    \
  }                                                                                                                  \
  type *new_##name(long count) { return fill_##name(guarded(count * sizeof(type)), count); }                         \
  void use_##name(type *first, long count) { watch(fill_##name(first, count), count * sizeof(type)); }

ELEMENT(f32, float, 0.5f + (float)(random_bits() >> 41) / (1 << 23))
ELEMENT(f64, double, 0.5 + (double)(random_bits() >> 12) / (1ll << 52))
ELEMENT(u8, uint8_t, (uint8_t)random_bits())
ELEMENT(i16, int16_t, random_int())
ELEMENT(i32, int32_t, random_int())
ELEMENT(i64, int64_t, random_int())

static void absorb(const unsigned char *start, size_t bytes) {
  for (; bytes >= 8; start += 8, bytes -= 8) {
    uint64_t word;
    memcpy(&word, start, 8);
    digest = scramble(digest + word + 1);
  }
  while (bytes-- > 0) digest = scramble(digest + *start++ + 1);
}

void keep(int64_t value) { absorb((unsigned char *)&value, sizeof value); }
void keep_f64(double value) { absorb((unsigned char *)&value, sizeof value); }

// Instrumented code calls this on entering an arm of a run-time check.
void loopwright_arm(int id) {
  if (id >= ARMS) abort();
  if (id >= arms_seen) arms_seen = id + 1;
  arm_counts[id]++;
}

static void run_once(int size) {
  state = size, digest = 0;
  setup(size);
  run(size);
  while (regions) {
    Region *region = regions;
    absorb(region->start, region->bytes);
    if (region->mapping) munmap(region->mapping, region->mapped);
    regions = region->next;
    free(region);
  }
  printf("result %d %016" PRIx64 "\n", size, digest);
}

// Returns whether the argument sets a limit.
static int limit_stack(const char *argument) {
#if __STDC_HOSTED__
  unsigned long kib;
  if (sscanf(argument, "stack=%lu", &kib) != 1) return 0;
  if (setrlimit(RLIMIT_STACK, &(struct rlimit){kib << 10, kib << 10}) != 0) perror("driver"), exit(2);
  return 1;
#else
  return argument[0] == 's';
#endif
}

int main(int argc, char **argv) {
  for (int arg = 1 + (argc > 1 && limit_stack(argv[1])); arg < argc; arg++) {
    int size = atoi(argv[arg]);
    // Shown only if the program crashes, and then its last line is the size at fault.
    fprintf(stderr, "running size %d\n", size);
    for (flush_with_end = 0; flush_with_end < 2; flush_with_end++) run_once(size);
    for (int id = 0; id < arms_seen; id++)
      if (arm_counts[id] > 0) printf("arm %d %d %" PRIu64 "\n", size, id, arm_counts[id]), arm_counts[id] = 0;
  }
  return 0;
}
