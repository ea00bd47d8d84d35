// SIZES: 9
// REMARK: missed NotProfitable "earlier rows" in @running_rows
#include "corpus.h"

KERNEL void running_rows(int n, int m, float *a) {
  if (m >= 8)
    for (int i = 1; i < n; i++)
      for (int j = 0; j < m; j++) a[i * m + j] += a[(i - 1) * m + j];
}

void setup(int n) {}
void run(int n) { running_rows(n, n, new_f32(n * n)); }
