// Short loops keep their order, and LLVM is not told that they are short if they store.
// TARGET: avx2
// SIZES: 7 8 23 24
// ARM: fallback 7 in @plain
// ARM: fast 8 in @plain
// ARM: fallback 23 in @masked
// ARM: fast 24 in @masked
// IR: call i32 asm "", "=r,0" in @plain
// ARM: fast 8 in @total
// IR-NOT: asm in @total
#include "corpus.h"

KERNEL int32_t total(long n, const int32_t a[n][n]) {
  int32_t sum = 0;
  for (long x = 0; x < n; x++)
    for (long y = 0; y < n; y++) sum += a[y][x];
  return sum;
}

KERNEL void plain(long n, float a[restrict n][n], const float b[restrict n][n]) {
  for (long x = 0; x < n; x++)
    for (long y = 0; y < n; y++) a[y][x] += b[y][x];
}

KERNEL void masked(long n, float a[restrict n][n], const float b[restrict n][n]) {
  for (long x = 0; x < n; x++)
    for (long y = 0; y < n; y++)
      if (b[y][x] > 1) a[y][x] += b[y][x];
}

void setup(int n) {}
void run(int n) {
  keep(total(n, (void *)new_i32(n * n)));
  plain(n, (void *)new_f32(n * n), (void *)new_f32(n * n));
  masked(n, (void *)new_f32(n * n), (void *)new_f32(n * n));
}
