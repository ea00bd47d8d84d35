// TARGET: host avx2 riscv aarch64
// FORMS: O2
// SIZES: 0 1 7 8 17 33 67
// REMARK: applied Vectorized "outer loop" in @column_filter
// REMARK: applied Vectorized "outer loop" in @short_taps
// REMARK(host, avx2, aarch64): note LeftToLlvm in @plain
#include "corpus.h"

KERNEL void column_filter(int n, float *a) {
  for (int x = 0; x < n; x++) {
    float state = 0;
    for (int y = 0; y < n; y++) a[y * n + x] = state = state * 0.5f + a[y * n + x];
  }
}

KERNEL void short_taps(int n, int taps, float *out, const float *in, const float *weight) {
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int tap = 0; tap < taps; tap++) sum += in[i + tap] * weight[tap];
    out[i] = sum;
  }
}

KERNEL void plain(int n, float *a) {
  for (int i = 0; i < n; i++) a[i] *= 3;
}

void setup(int n) {}
void run(int n) {
  column_filter(n, new_f32(n * n));
  short_taps(n, 5, new_f32(n), new_f32(n + 4), new_f32(5));
  plain(n, new_f32(n));
}
