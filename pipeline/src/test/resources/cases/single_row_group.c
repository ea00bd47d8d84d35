// A tile of one row must not hold vplan to a smaller register group than it would take without the tile.
// TARGET: riscv
// FORMS: O2
// SIZES: 0 1 9 70
// REMARK: applied RegisterTiled Rows=1 in @smooth
// REMARK: applied Vectorized "vscale x 16" in @smooth
// REMARK-NOT: applied Vectorized "vscale x 8" in @smooth
#include "corpus.h"

KERNEL void smooth(int n, int width, int32_t *restrict out, const int16_t *restrict in, const int16_t *restrict weights) {
  for (int i = 0; i < n; i++) {
    int32_t sum = 0;
    for (int k = 0; k < width; k++) sum += in[i + k] * weights[k];
    out[i] = sum;
  }
}

void setup(int n) {}
void run(int n) { smooth(n, 5, new_i32(n), new_i16(n + 5), new_i16(5)); }
