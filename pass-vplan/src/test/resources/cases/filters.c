// A count such as n - m + 1 is taken to be large, though all unknown sizes count the same.
// TARGET: host riscv
// FORMS: O1
// REMARK: applied Vectorized "outer loop" in @filter
#include "corpus.h"

KERNEL void filter(long n, long m, float *restrict out, const float *in, const float *taps) {
  for (long i = 0; i + m <= n; i++) {
    float sum = 0;
    for (long k = 0; k < m; k++) sum += in[i + k] * taps[k];
    out[i] = sum;
  }
}

void setup(int n) {}
void run(int n) { filter(n, 5, new_f32(n), new_f32(n), new_f32(5)); }
