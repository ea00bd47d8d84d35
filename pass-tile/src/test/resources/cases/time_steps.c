// IGNORE-COST
// TARGET: avx2
// SIZES: 0 1 3 4 9 14
// REMARK: applied TimeTiled in @swapped
// REMARK: applied TimeTiled in @by_parity
// REMARK: applied TimeTiled in @copied_back
// REMARK: missed Dependence in @wraps_around
// ARM: fast 14 in @swapped
// ARM: fallback 9 in @swapped
#include "corpus.h"

KERNEL float *swapped(int n, int steps, float *from, float *to) {
  for (int t = 0; t < steps; t++) {
    for (int y = 1; y < n - 1; y++)
      for (int x = 1; x < n - 1; x++)
        to[y * n + x] = 0.25f * (from[y * n + x - 1] + from[y * n + x + 1] + from[(y - 1) * n + x] + from[(y + 1) * n + x]);
    float *old = from;
    from = to, to = old;
  }
  return from;
}

KERNEL void by_parity(int n, int steps, double *rows, const double *drive) {
  for (int t = 0; t < steps; t++) {
    double *from = rows + t % 2 * n, *to = rows + (t + 1) % 2 * n;
    for (int i = 2; i < n - 2; i++) to[i] = 0.5 * (from[i - 2] + from[i + 2]);
    if (n > 8) to[3] = drive[t];
  }
}

KERNEL void copied_back(int n, int steps, float *restrict a, float *restrict b) {
  float time = 0;
  for (int t = 0; t < steps; t++, time += 0.1f) {
    for (int i = 1; i < n - 1; i++) b[i] = 0.5f * (a[i - 1] + a[i + 1]) + time;
    for (int i = 1; i < n - 1; i++) a[i] = b[i];
  }
}

KERNEL void wraps_around(int n, int steps, float *restrict a, float *restrict b) {
  for (int t = 0; t < steps; t++) {
    for (int i = 0; i < n; i++) b[i] = 0.5f * (a[i] + a[n - 1 - i]);
    for (int i = 0; i < n; i++) a[i] = b[i] + 1;
  }
}

void setup(int n) {}
void run(int n) {
  float *grid = new_f32(n * n);
  keep(swapped(n, n / 2, grid, n % 2 ? grid : new_f32(n * n)) == grid);
  by_parity(3 * n, n, new_f64(6 * n), new_f64(n));
  copied_back(3 * n, n, new_f32(3 * n), new_f32(3 * n));
  wraps_around(n, n, new_f32(n), new_f32(n));
}
