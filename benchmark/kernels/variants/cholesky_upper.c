// The upper Cholesky factor in place, a row at a time, from multiples of the rows above.
#include "corpus.h"
#include <math.h>

KERNEL void cholesky_upper(int n, float *a) {
  for (int i = 0; i < n; i++) {
    for (int k = 0; k < i; k++)
      for (int j = i; j < n; j++) a[i * n + j] -= a[k * n + i] * a[k * n + j];
    a[i * n + i] = sqrtf(a[i * n + i]);
    for (int j = i + 1; j < n; j++) a[i * n + j] /= a[i * n + i];
  }
}

const int measured_n = 900;
static float *a;
void setup(int n) {
  a = new_f32(n * n);
  for (int i = 0; i < n; i++) a[i * n + i] += 2 * n;
}
void run(int n) { cholesky_upper(n, a); }
