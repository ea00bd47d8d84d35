// LU in single precision: each row is reduced by all the finished rows above it.
#include "corpus.h"

KERNEL void lu_by_rows(int n, float *a) {
  for (int i = 1; i < n; i++)
    for (int k = 0; k < i; k++) {
      float factor = a[i * n + k] / a[k * n + k];
      a[i * n + k] = factor;
      for (int j = k + 1; j < n; j++) a[i * n + j] -= factor * a[k * n + j];
    }
}

const int measured_n = 800;
static float *a;
void setup(int n) {
  a = new_f32(n * n);
  for (int i = 0; i < n; i++) a[i * n + i] += 2 * n;
}
void run(int n) { lu_by_rows(n, a); }
