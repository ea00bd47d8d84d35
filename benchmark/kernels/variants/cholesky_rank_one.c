// Cholesky in place: each finished column is subtracted from the whole triangle to its right.
#include "corpus.h"
#include <math.h>

KERNEL void cholesky_rank_one(int n, double *a) {
  for (int k = 0; k < n; k++) {
    a[k * n + k] = sqrt(a[k * n + k]);
    for (int i = k + 1; i < n; i++) a[i * n + k] /= a[k * n + k];
    for (int i = k + 1; i < n; i++)
      for (int j = k + 1; j <= i; j++) a[i * n + j] -= a[i * n + k] * a[j * n + k];
  }
}

const int measured_n = 700;
static double *a;
void setup(int n) {
  a = new_f64(n * n);
  for (int i = 0; i < n; i++) a[i * n + i] += 2 * n;
}
void run(int n) { cholesky_rank_one(n, a); }
