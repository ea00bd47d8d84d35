// LLVM counts the triangle with a counter that starts at -1 and that it reads as unsigned. It does not start at 2^32 - 1.
// FORMS: O1 lto
// IGNORE-COST: both
// SIZES: 1 9 40
#include "corpus.h"

KERNEL void triangle(int m, float *restrict out, const float *in, const float *chosen) {
  for (int i = 0; i < 8; i++)
    if (chosen[i] > 0)
      for (int l = 1; l < 128 && l <= i; l++)
        for (int j = 0; j < m; j++) out[(j * 128 + l) * 8 + i] += in[j * 128 + l];
}

void setup(int n) {}
void run(int n) { triangle(n, new_f32(n * 1024), new_f32(n * 128), new_f32(8)); }
