// A scalar that the outer split keeps in memory must still reach a loop whose own split a later pass undoes.
// PASSES: distribute,vplan
// PASSES: distribute,tile
// IGNORE-COST
// FORMS: O2
// SIZES: 1 9 19
// ARM: fast 19
// REMARK: applied Distributed Expanded=1 in @scaled_sums
#include "corpus.h"

KERNEL void scaled_sums(int n, float *restrict out, float *restrict start, const float *restrict a) {
  for (int i = 1; i < n; i++) {
    float first = start[i] = start[i] + start[i - 1];
    for (int j = 0; j < n; j++) {
      float sum = first;
      for (int k = 0; k < n; k++) sum += a[k * n + j];
      out[i * n + j] = sum;
    }
  }
}

void setup(int n) {}
void run(int n) { scaled_sums(n, new_f32(n * n), new_f32(n), new_f32(n * n)); }
