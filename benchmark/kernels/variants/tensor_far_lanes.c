// A contraction of two tensors over two indices. The loop that suits the lanes is the outermost, far from the sums.
#include "corpus.h"

KERNEL void tensor_far_lanes(int n, float *out, const float *t, const float *v) {
  for (int a = 0; a < n; a++)
    for (int i = 0; i < n; i++)
      for (int b = 0; b < n; b++)
        for (int j = 0; j < 3; j++) {
          float sum = 0;
          for (int c = 0; c < n; c++) sum += t[(j * n + c) * n + a] * v[(i * n + b) * n + c];
          out[((i * 3 + j) * n + b) * n + a] = sum;
        }
}

const int measured_n = 72;
static float *out, *t, *v;
void setup(int n) { out = new_f32(3L * n * n * n), t = new_f32(3L * n * n), v = new_f32((long)n * n * n); }
void run(int n) { tensor_far_lanes(n, out, t, v); }
