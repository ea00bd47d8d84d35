// The scratch memory of the tiles stands around a second loop too, and each thread must still get its own.
// PASSES: tile,parallelize
// IGNORE-COST
// FORMS: lto
// SIZES: 22 35 36 70
// REMARK: applied Parallelized "follows"
#include "corpus.h"

KERNEL void two_parts(int n, float *restrict a, const float *restrict b) {
  for (int i = 0; i < n; i++)
    for (int k = 0; k < i; k++) {
      a[i * n + k] = (a[i * n + k] + a[k * n + k]) * 0.25f;
      for (int j = i; j < n; j++) a[i * n + j] += 0.001f * b[i * n + k] * a[k * n + j];
    }
}

void setup(int n) {}
void run(int n) { two_parts(n, new_f32(n * n), new_f32(n * n)); }
