// In an omp simd loop, all iterations share one copy of each private array, although its accesses are marked parallel.
// FLAGS: -fopenmp-simd
// TARGET: avx2 riscv
// FORMS: raw lto
// IGNORE-COST: both
// SIZES: 1 17 40
// REMARK: applied in @promised
#include "corpus.h"

KERNEL void private_table(int n, float *out, const float *in, const uint8_t *slot) {
  float table[256];
#pragma omp simd private(table)
  for (int c = 0; c < n; c++) {
    for (int r = 0; r < n; r++) table[slot[r]] = in[r * n + c];
    for (int r = 0; r < n; r++) out[r * n + c] = table[slot[r]];
  }
}

KERNEL void table_in_the_body(int n, float *out, const float *in, const uint8_t *slot) {
#pragma omp simd
  for (int c = 0; c < n; c++) {
    float table[256];
    for (int r = 0; r < n; r++) table[slot[r]] = in[r * n + c];
    for (int r = 0; r < n; r++) out[r * n + c] = table[slot[r]];
  }
}

KERNEL void array_reduction(int n, int bins, int32_t *counts, const uint8_t *in) {
#pragma omp simd reduction(+ : counts[:bins])
  for (int c = 0; c < n; c++)
    for (int r = 0; r < n; r++) counts[in[r * n + c] & 3]++;
}

// The promise still counts for the caller's arrays.
KERNEL void promised(int n, float *out, const float *in, const int32_t *row) {
#pragma omp simd
  for (int c = 0; c < n; c++)
    for (int r = 0; r < n; r++) out[(row[r] & 1) * n + c] += in[r * n + c];
}

void setup(int n) {}
void run(int n) {
  private_table(n, new_f32(n * n), new_f32(n * n), new_u8(n));
  table_in_the_body(n, new_f32(n * n), new_f32(n * n), new_u8(n));
  array_reduction(n, 4, new_i32(4), new_u8(n * n));
  promised(n, new_f32(2 * n), new_f32(n * n), new_i32(n));
}
