// FORMS: O2
// FLAGS: -Os
// SIZES: 20
// REMARK: note OptSize in @transpose
#include "corpus.h"

KERNEL void transpose(int n, float *out, const float *in) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) out[i * n + j] = in[j * n + i];
}

void setup(int n) {}
void run(int n) { transpose(n, new_f32(n * n), new_f32(n * n)); }
