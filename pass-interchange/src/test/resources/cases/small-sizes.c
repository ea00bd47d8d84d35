// Short loops and rare conditions keep their order, and LLVM is not told that a loop is short if it stores.
// TARGET: avx2
// SIZES: 7 8 64
// ARM: fallback 7 in @plain
// ARM: fast 8 in @plain
// ARM: fallback 8 in @masked
// ARM: fast 64 in @masked
// REMARK: applied Interchanged in @seldom
// ARM: fallback 8 64 in @seldom
// IR: call i32 asm "", "=r,0" in @plain
// ARM: fast 64 in @total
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
      if (b[y][x] > 0.25f) a[y][x] += b[y][x];
}

KERNEL void seldom(long n, float a[restrict n][n], const float b[restrict n][n]) {
  for (long x = 0; x < n; x++)
    for (long y = 0; y < n; y++)
      if (b[y][x] > 1.48f) a[y][x] += b[y][x];
}

void setup(int n) {}
void run(int n) {
  keep(total(n, (void *)new_i32(n * n)));
  plain(n, (void *)new_f32(n * n), (void *)new_f32(n * n));
  seldom(n, (void *)new_f32(n * n), (void *)new_f32(n * n));
  masked(n, (void *)new_f32(n * n), (void *)new_f32(n * n));
}
