// Rows that are too short for restructuring run in four lanes, where that needs no check of its own.
// TARGET: host avx2 aarch64
// FORMS: raw O2
// SIZES: 0 1 3 4 5 7 8 19 60
// REMARK: note ShortRows Lanes=4 in @product
// ARM: fallback 3 in @product
// ARM: fast 4 in @product
// ARM: else 4 7 in @product
// ARM: then 60 in @product
// ARM: fallback 5 in @shifted
// REMARK-NOT: note ShortRows in @two_columns_on
#include "corpus.h"

KERNEL void product(int n, float *out, const float *left, const float *right) {
  for (int r = 0; r < n; r++)
    for (int c = 0; c < n; c++) {
      float sum = 0;
      for (int d = 0; d < n; d++) sum += left[r * n + d] * right[d * n + c];
      out[r * n + c] = sum;
    }
}

KERNEL void scan_downwards(int n, double *a) {
  for (int c = n - 1; c >= 0; c--)
    for (int r = 1; r < n; r++) a[r * n + c] += a[(r - 1) * n + c] * 0.5;
}

KERNEL void bytes(int n, uint8_t *out, const uint8_t *in) {
  for (int c = 0; c < n; c++)
    for (int r = 0; r < n; r++) out[r * n + c] = in[r * n + c] * 3 + r;
}

KERNEL void shifted(int n, float *out, const float *in) {
  for (int c = 0; c < n; c++)
    for (int r = 0; r < n; r++) out[r * n + c] = in[r * n + c] * 0.5f + 1;
}

KERNEL void two_columns_on(int n, float (*restrict a)[64], float (*restrict b)[64], float (*restrict d)[64]) {
  for (int c = 0; c < n; c++)
    for (int r = 0; r < n; r++) a[r][c + 2] = a[r][c] + b[r][c] * d[r][c];
}

KERNEL void totals_moved_on(int n, long by, float *restrict totals, const float *restrict in) {
  for (int c = 0; c < n; c++) {
    float sum = 0;
    for (int r = 0; r < n; r++) sum += in[r * n + c];
    totals[c + by] = totals[c] + sum;
  }
}

KERNEL void totals_added(int n, float *after, const float *before, const float *restrict in) {
  for (int c = 0; c < n; c++) {
    float sum = 0;
    for (int r = 0; r < n; r++) sum += in[r * n + c];
    after[c] = before[c] + sum;
  }
}

void setup(int n) {}
void run(int n) {
  product(n, new_f32(n * n), new_f32(n * n), new_f32(n * n));
  scan_downwards(n, new_f64(n * n));
  bytes(n, new_u8(n * n), new_u8(n * n));
  float *both = new_f32(n * n + 1);
  shifted(n, both + 1, both);
  two_columns_on(n, (void *)new_f32(n * 64), (void *)new_f32(n * 64), (void *)new_f32(n * 64));
  totals_moved_on(n, 1, new_f32(n + 1), new_f32(n * n));
  float *totals = new_f32(n + 1);
  totals_added(n, totals + 1, totals, new_f32(n * n));
}
