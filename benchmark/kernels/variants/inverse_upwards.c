// The inverse of a column-major upper triangle, by back substitution in each column.
#include "corpus.h"

KERNEL void inverse_upwards(int n, const double *a, double *x) {
  for (int j = 0; j < n; j++) {
    for (int i = 0; i < j; i++) x[i + j * n] = 0;
    x[j + j * n] = 1;
    for (int k = j; k >= 0; k--) {
      x[k + j * n] /= a[k + k * n];
      for (int i = 0; i < k; i++) x[i + j * n] -= x[k + j * n] * a[i + k * n];
    }
  }
}

const int measured_n = 800;
static double *a, *x;
void setup(int n) {
  a = new_f64(n * n), x = new_f64(n * n);
  for (int i = 0; i < n; i++) a[i * n + i] += 2 * n;
}
void run(int n) { inverse_upwards(n, a, x); }
