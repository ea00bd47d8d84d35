// TARGET: riscv
// FORMS: O2
// FLAGS: -march=rv64gc
// REMARK: missed NoVectorUnit in @scale
#include "corpus.h"

KERNEL void scale(int n, float *a) {
  for (int i = 0; i < n; i++) a[i] *= 3;
}

void setup(int n) {}
void run(int n) { scale(n, new_f32(n)); }
