// A function compiled for size gets no extra copy of its loops for short rows.
// FLAGS: -Os
// FORMS: raw
// SIZES: 5 9
// REMARK: applied Interchanged in @scale
// REMARK-NOT: note ShortRows
#include "corpus.h"

KERNEL void scale(int n, float *a) {
  for (int c = 0; c < n; c++)
    for (int r = 0; r < n; r++) a[r * n + c] *= 3;
}

void setup(int n) {}
void run(int n) { scale(n, new_f32(n * n)); }
