// Sums that stay in registers though their rows start at different steps, need each other, or form no grid at all.
// TARGET: host riscv
// FORMS: raw O2
// IGNORE-COST: both
// SIZES: 0 1 2 7 19 70
// REMARK: applied RegisterTiled Rows=1 in @filter
// REMARK: applied RegisterTiled Rows=1 in @backward
// REMARK: applied RegisterTiled Rows=1 in @through_one_buffer
// REMARK: applied RegisterTiled "rows by" in @times_a_triangle
// REMARK-NOT: applied RegisterTiled in @read_once
#include "corpus.h"

KERNEL void filter(int n, int taps, float *out, const float *in, const float *weights) {
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int k = 0; k < taps; k++) sum += in[i + k] * weights[k];
    out[i] = sum;
  }
}

KERNEL void backward(int n, float x[n][n], float upper[n][n]) {
  for (int i = n - 1; i >= 0; i--)
    for (int j = 0; j < n; j++) {
      float rest = x[i][j];
      for (int k = i + 1; k < n; k++) rest -= upper[i][k] * x[k][j];
      x[i][j] = rest / n;
    }
}

KERNEL void through_one_buffer(int n, float rows[n][n], float weights[n][n], float *sums) {
  for (int i = 0; i < n; i++) {
    for (int k = 0; k < n; k++)
      for (int j = 0; j < n; j++) sums[j] += rows[i][k] * weights[k][j];
    for (int j = 0; j < n; j++) rows[i][j] = sums[n - 1 - j];
  }
}

KERNEL void times_a_triangle(int n, double a[n][n], double b[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      for (int k = i + 1; k < n; k++) b[i][j] += a[k][i] * b[k][j];
      b[i][j] *= 0.5;
    }
}

KERNEL void read_once(int n, float *restrict sums, float table[n][n]) {
  for (int k = 0; k < n; k++)
    for (int j = 0; j < n; j++) sums[j] += table[k][j];
}

void setup(int n) {}
void run(int n) {
  filter(n, n % 6, new_f32(n), new_f32(n + n % 6), new_f32(n % 6));
  backward(n, (void *)new_f32(n * n), (void *)new_f32(n * n));
  through_one_buffer(n, (void *)new_f32(n * n), (void *)new_f32(n * n), new_f32(n));
  times_a_triangle(n, (void *)new_f64(n * n), (void *)new_f64(n * n));
  read_once(n, new_f32(n), (void *)new_f32(n * n));
}
