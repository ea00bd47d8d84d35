// IGNORE-COST
// TARGET: avx2 riscv
// SIZES: 0 1 2 5 6 13 22
// REMARK: applied Skewed "each 1 behind" in @relax
// REMARK: applied Skewed in @best_place
// REMARK: applied Skewed in @spread
// REMARK: applied Skewed in @one_row
// REMARK: missed CarriedValue in @snake
// ARM: fast 22 in @best_place
// ARM: fallback 13 in @best_place
#include "corpus.h"

KERNEL float relax(int n, float *a) {
  float change = 0;
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++) {
      float mean = 0.25f * (a[i * n + j - 1] + a[i * n + j + 1] + a[(i - 1) * n + j] + a[(i + 1) * n + j]);
      change += mean - a[i * n + j];
      a[i * n + j] = mean;
    }
  return change;
}

KERNEL int best_place(int n, uint32_t *a, const uint32_t *gain) {
  uint32_t best = 0;
  int place = -1;
  for (int i = 1; i < n; i++)
    for (int j = 1; j < n; j++) {
      uint32_t here = a[i * n + j] = (a[i * n + j - 1] + a[(i - 1) * n + j] + gain[j]) & 7;
      if (here > best) best = here, place = i * n + j;
    }
  return place;
}

KERNEL void spread(int n, float *a) {
  for (int i = 0; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++) {
      float part = a[i * n + j] * 0.25f;
      a[i * n + j + 1] += part, a[(i + 1) * n + j - 1] += part, a[(i + 1) * n + j] += part;
    }
}

KERNEL void one_row(int n, uint32_t *restrict row, const uint32_t *restrict cost) {
  for (int i = 0; i < n; i++)
    for (int j = 1; j < n; j++) row[j] = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + cost[i * n + j];
}

KERNEL void snake(int n, float *a) {
  float last = 0;
  for (int i = 1; i < n; i++)
    for (int j = 0; j < n; j++) a[i * n + j] = last = 0.5f * last + a[(i - 1) * n + j];
}

void setup(int n) {}
void run(int n) {
  keep_f64(relax(n, new_f32(n * n)));
  uint32_t *table = (uint32_t *)new_i32(n * n + 1);
  keep(best_place(n, table, n % 2 ? table + n : (uint32_t *)new_i32(n)));
  spread(n, new_f32(n * n));
  one_row(n, (uint32_t *)new_i32(n), (uint32_t *)new_i32(n * n));
  snake(n, new_f32(n * n));
}
