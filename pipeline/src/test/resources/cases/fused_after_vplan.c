// A local array that a vector loop fills or reads keeps all its rows.
// PASSES: vplan,fuse
// IGNORE-COST
// TARGET: riscv
// FORMS: O1
// SIZES: 3 22
// REMARK: applied Fused
// REMARK-NOT: applied Fused "local arrays"
#include "corpus.h"

KERNEL void through_rows(int n, int32_t *a) {
  int32_t rows[32 * 32];
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) rows[i * n + j] = a[i * n + j] ^ 5;
  for (int i = 0; i < n - 2; i++)
    for (int j = 0; j < n - 1; j++) a[i * n + j] = rows[(i + 1) * n + j + 1] ^ rows[i * n + j];
}

void setup(int n) {}
void run(int n) { through_rows(n, new_i32(n * n)); }
