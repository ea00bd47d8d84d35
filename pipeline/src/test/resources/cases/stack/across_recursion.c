// Scratch of a constant size must be given back before a recursive call, or 64 levels overflow the stack.
// TARGET: avx2
// FORMS: raw lto
// SIZES: 64
// REMARK: applied CacheTiled "packed"
#include "corpus.h"

enum { N = 512 };
KERNEL void level(float *restrict to, float *restrict from, int depth) {
  for (int r = 0; r < N; r++)
    for (int c = 0; c < N; c++) to[r * N + c] = from[c * N + r];
  if (depth > 0) level(from, to, depth - 1);
  to[depth] += 1;
}

static float *first, *second;
void setup(int n) { if (n == 64) first = new_f32(N * N), second = new_f32(N * N); }
void run(int n) { if (n == 64) level(first, second, n); }
