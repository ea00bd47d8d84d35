// Measures one kernel. Usage: program time|trace [size]. Prints a digest of the results, the bytes of its data and,
// for "time", the best seconds of a run.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "corpus.h"

extern const int measured_n;

enum { MOST_ARRAYS = 32 };
static struct {
  void *live, *initial;
  size_t bytes;
} arrays[MOST_ARRAYS];
static int array_count;
static uint64_t state = 1, digest;

static uint32_t next(void) { return (state = state * 6364136223846793005u + 1442695040888963407u) >> 33; }
static void absorb(uint64_t word) { digest = (digest ^ word) * 0x9e3779b97f4a7c15u + (digest >> 29); }

static void track(void *first, size_t bytes) {
  if (array_count == MOST_ARRAYS) abort();
  arrays[array_count].live = first, arrays[array_count++].bytes = bytes;
}

#define ARRAYS(name, type, value)                       \
  void use_##name(type *first, long count) {            \
    for (long i = 0; i < count; i++) first[i] = value;  \
    track(first, count * sizeof(type));                 \
  }                                                     \
  type *new_##name(long count) {                        \
    type *first = malloc(count * sizeof(type) + 1);     \
    use_##name(first, count);                           \
    return first;                                       \
  }
ARRAYS(f32, float, 0.5f + next() % 65536 / 65536.0f)
ARRAYS(f64, double, 0.5 + next() % 65536 / 65536.0)
ARRAYS(u8, uint8_t, next())
ARRAYS(i16, int16_t, (int)(next() % 2001) - 1000)
ARRAYS(i32, int32_t, (int)(next() % 2001) - 1000)
ARRAYS(i64, int64_t, (int)(next() % 2001) - 1000)

void keep(int64_t value) { absorb(value); }
void keep_f64(double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  absorb(bits);
}

// The cycle model counts what runs between two calls of this.
__attribute__((noinline)) void mark(void) { __asm__ volatile("" ::: "memory"); }

static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

// A short run is repeated within one measurement, so that the clock's own cost does not count.
static double best_time(int size) {
  double best = 1e9, end = seconds() + 0.08;
  int calls = 1;
  do {
    for (int i = 0; i < array_count; i++) memcpy(arrays[i].live, arrays[i].initial, arrays[i].bytes);
    double start = seconds();
    for (int call = 0; call < calls; call++) run(size);
    double took = seconds() - start;
    if (took / calls < best) best = took / calls;
    if (took < 2e-6 && calls < 32) calls *= 2;
  } while (seconds() < end);
  return best;
}

int main(int argc, char **argv) {
  int timed = !strcmp(argv[1], "time"), size = argc > 2 ? atoi(argv[2]) : measured_n;
  size_t bytes = 0;
  setup(size);
  for (int i = 0; i < array_count; i++) {
    bytes += arrays[i].bytes;
    if (timed) arrays[i].initial = memcpy(malloc(arrays[i].bytes + 1), arrays[i].live, arrays[i].bytes);
  }
  double start = seconds();
  mark();
  run(size);
  mark();
  double first = seconds() - start;
  for (int i = 0; i < array_count; i++)
    for (size_t at = 0; at < arrays[i].bytes; at++) absorb(((uint8_t *)arrays[i].live)[at]);
  printf("%016" PRIx64 " %zu ", digest, bytes);
  printf("%.12f\n", !timed ? 0 : first > 0.1 ? first : best_time(size));
}
