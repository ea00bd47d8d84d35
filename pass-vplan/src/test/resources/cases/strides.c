// TARGET: riscv
// FORMS: raw lto
// NEST(lto): in @two_strides: y[i1] =
// IR: in @two_strides: llvm.experimental.vp.strided.load
// IR-NOT: in @unrolled: strided
// IR-NOT: in @unrolled: interleave
// REMARK: applied Vectorized in @unrolled
// NEST-NOT: in @shifted: 2*i1
// NEST-NOT: in @summed: 4*i1
// NEST: in @one_differs: [3*i1 + 2] =
#include "corpus.h"

KERNEL void two_strides(int n, float *y, int down, const float *x, int across) {
  for (int i = 0; i < n; i++) y[i * down] += x[i * across];
}

KERNEL void unrolled(int n, float *restrict a, const float *b) {
  for (int i = 0; i < 3 * n; i += 3) a[i] += 2 * b[i], a[i + 1] += 2 * b[i + 1], a[i + 2] += 2 * b[i + 2];
}

KERNEL void shifted(int n, float *a) {
  for (int i = 0; i < 2 * n; i += 2) a[i] *= a[i + 1], a[i + 1] *= a[i + 2];
}

KERNEL int32_t summed(int n, const int32_t *v) {
  int32_t sum = 0;
  for (int i = 0; i < 4 * n; i += 4) sum += v[i] + v[i + 1] + v[i + 2] + v[i + 3];
  return sum;
}

KERNEL void one_differs(int n, float *restrict a, const float *b) {
  for (int i = 0; i < 3 * n; i += 3) a[i] += 2 * b[i], a[i + 1] += 2 * b[i + 1], a[i + 2] += 3 * b[i + 2];
}

void setup(int n) {}
void run(int n) {
  for (int down = 0; down < 3; down++)
    for (int across = 0; across < 3; across++) two_strides(n, new_f32(2 * n), down, new_f32(2 * n), across);
  unrolled(n, new_f32(3 * n), new_f32(3 * n)), one_differs(n, new_f32(3 * n), new_f32(3 * n));
  shifted(n, new_f32(2 * n + 1));
  keep(summed(n, new_i32(4 * n)));
}
