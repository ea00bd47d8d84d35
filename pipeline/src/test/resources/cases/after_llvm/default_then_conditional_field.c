// A field gets a default and then, at times, another value. Told that the arrays are apart, LLVM 22 sinks the default past it.
// TARGET: avx2 avx512
// FORMS: raw lto
// IGNORE-COST
// SIZES: 1 17 67
// ARM: fast 67
#include "corpus.h"

typedef struct { float ratio, weight; } Cell;
KERNEL void ratios(long n, Cell *cell, const float *weight, const float *value) {
  for (long x = 0; x < n; x++)
    for (long y = 0; y < n; y++) {
      long at = y * n + x;
      cell[at].ratio = 0;
      if (weight[at] > 1) cell[at].ratio = value[at] / weight[at];
      cell[at].weight = weight[at];
    }
}

// With restrict, the new order alone is enough for LLVM to go wrong.
KERNEL void apart(long n, Cell *restrict cell, const float *restrict weight) {
  for (long x = 0; x < n; x++)
    for (long y = 0; y < n; y++) {
      long at = y * n + x;
      cell[at].ratio = 0;
      if (weight[at] > 1) cell[at].ratio = 1 / weight[at + 1];
      cell[at].weight = weight[at];
    }
}

static float *cell, *weight, *value;
void setup(int n) { cell = new_f32(2 * n * n), weight = new_f32(n * n), value = new_f32(n * n); }
void run(int n) {
  ratios(n, (Cell *)cell, weight, value);
  apart(n, (Cell *)new_f32(2 * n * n), new_f32(n * n + 1));
}
