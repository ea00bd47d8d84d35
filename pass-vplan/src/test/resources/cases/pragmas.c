// TARGET: riscv
// FORMS: raw
// REMARK: missed Disabled in @forbidden
// REMARK: applied Vectorized Factor="vscale x 2" in @shaped
#include "corpus.h"

KERNEL void forbidden(int n, float *a) {
#pragma clang loop vectorize(disable)
  for (int i = 0; i < n; i++) a[i] *= 3;
}

KERNEL void shaped(int n, float *a) {
#pragma clang loop vectorize_width(2, scalable)
  for (int i = 0; i < n; i++) a[i] *= 3;
}

void setup(int n) {}
void run(int n) { forbidden(n, new_f32(n)), shaped(n, new_f32(n)); }
