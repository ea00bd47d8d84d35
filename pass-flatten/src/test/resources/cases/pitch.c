// SIZES: 3 4 5
// REMARK: applied Flattened "rows lie back to back" in @pitched
// ARM: fast 4 in @pitched
// ARM: fallback 3 5 in @pitched
#include "corpus.h"

KERNEL void pitched(int n, int m, int pitch, int32_t *a) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) a[i * pitch + j] *= 3;
}

void setup(int n) {}
void run(int n) { pitched(9, 4, n, new_i32(8 * n + 4)); }
