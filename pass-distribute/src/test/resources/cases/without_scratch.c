// PASSES: distribute<scratch-kib=0>
// FORMS: O2
// IR-NOT: in @column_sums: alloca
#include "corpus.h"

KERNEL void column_sums(int n, float *sums, const float *a) {
  for (int x = 0; x < n; x++) {
    float sum = 0;
    for (int y = 0; y < n; y++) sum += a[y * n + x];
    sums[x] = sum;
  }
}

void setup(int n) {}
void run(int n) { column_sums(n, new_f32(n), new_f32(n * n)); }
