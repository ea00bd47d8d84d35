// New code gets a function of its own, with the caller's results, and with restrict only where that still holds.
// TARGET: host avx2
// FORMS: O2 lto
// SIZES: 0 3 70
// IR: {{define internal void @total.loopwright1\(.*ptr noalias}}
// ARM: fast 70 in @total
// ARM: fallback 3 in @total
// IR: define internal void @halves.loopwright1
// IR-NOT: {{define internal void @halves.loopwright1\(.*noalias}}
// IR-NOT: @placed.loopwright
#include "corpus.h"

KERNEL int32_t total(int n, const int32_t *a) {
  int32_t sum = 0;
  for (int x = 0; x < n; x++)
    for (int y = 0; y < n; y++) sum += a[y * n + x] * x;
  return sum;
}

KERNEL void halves(int n, float *restrict both, int swapped) {
  float *volatile chosen = swapped ? both : both + n * n;
  float *to = chosen;
  for (int x = 0; x < n; x++)
    for (int y = 1; y < n; y++) to[y * n + x] = to[(y - 1) * n + x] * 0.5f + both[2 * n * n + x];
}

__attribute__((section(".text.kernels"))) KERNEL void placed(int n, float *a) {
  for (int x = 0; x < n; x++)
    for (int y = 1; y < n; y++) a[y * n + x] += a[(y - 1) * n + x];
}

void setup(int n) {}
void run(int n) {
  keep(total(n, new_i32(n * n)));
  halves(n, new_f32(2 * n * n + n), n % 2);
  placed(n, new_f32(n * n));
}
