// A tile of one row must not hold vplan to a smaller register group than it would take without the tile.
// TARGET: riscv
// FORMS: O2
// SIZES: 0 1 9 70
// REMARK: applied RegisterTiled Rows=1 in @smooth
// REMARK: applied Vectorized "vscale x 16" in @smooth
// REMARK-NOT: applied Vectorized "vscale x 8" in @smooth
#include "corpus.h"

KERNEL void smooth(int n, int width, float *restrict out, const float *restrict in, const float *restrict weights) {
  for (int k = 0; k < width; k++)
    for (int i = 0; i < n; i++) out[i] += in[i + k] * weights[k];
}

void setup(int n) {}
void run(int n) { smooth(n, 5, new_f32(n), new_f32(n + 5), new_f32(5)); }
