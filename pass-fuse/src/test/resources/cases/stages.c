// IGNORE-COST
// TARGET: avx2 riscv
// SIZES: 0 1 2 3 4 9 22
// REMARK: applied Fused "3 loops" in @vectors
// REMARK: applied Fused "shifted by up to 1" in @image
// REMARK: applied Fused "local arrays" in @through_a_local_array
// REMARK: missed CarriedValue in @needs_the_sum
// REMARK: missed Dependence in @mirrored
// ARM: fast 22 in @image
// ARM: fallback 9 in @image
#include "corpus.h"

KERNEL float vectors(int n, float *x, float *r, const float *p, float step) {
  for (int i = 0; i < n; i++) x[i] += step * p[i];
  float sum = 0, half = step / 2;
  for (int i = 0; i < n; i++) r[i] -= half * p[i];
  for (int i = 0; i < n; i++) sum += r[i] * r[i];
  return sum;
}

KERNEL void image(int n, const float *in, float *wide, float *out) {
  for (int y = 0; y < n; y++)
    for (int x = 1; x < n - 1; x++) wide[y * n + x] = in[y * n + x - 1] + in[y * n + x + 1];
  for (int y = 1; y < n - 1; y++)
    for (int x = 1; x < n - 1; x++) out[y * n + x] = wide[(y - 1) * n + x] - wide[(y + 1) * n + x];
}

KERNEL void through_a_local_array(int n, const float *in, float *out) {
  float rows[32 * 32];
  for (int y = 0; y < n; y++)
    for (int x = 0; x < n; x++) rows[y * n + x] = in[y * n + x] * 3;
  for (int y = 0; y < n - 2; y++)
    for (int x = 0; x < n; x++) out[y * n + x] = rows[y * n + x] + rows[(y + 2) * n + x];
}

KERNEL void needs_the_sum(int n, float *x) {
  float sum = 1;
  for (int i = 0; i < n; i++) sum += x[i] * x[i];
  for (int i = 0; i < n; i++) x[i] /= sum;
}

KERNEL void mirrored(int n, float *restrict x, float *restrict y) {
  for (int i = 0; i < n; i++) x[i] *= 3;
  for (int i = 0; i < n; i++) y[i] = x[n - 1 - i];
}

void setup(int n) {}
void run(int n) {
  keep_f64(vectors(n, new_f32(n), new_f32(n), new_f32(n), 0.25f));
  float *in = new_f32(n * n);
  image(n, in, new_f32(n * n), n % 2 ? in : new_f32(n * n));
  through_a_local_array(n, new_f32(n * n), new_f32(n * n));
  needs_the_sum(n, new_f32(n));
  mirrored(n, new_f32(n), new_f32(n));
}
