// The inverse of a lower triangle, a column at a time, by dot products.
#include "corpus.h"

KERNEL void inverse_by_columns(int n, const double *a, double *x) {
  for (int j = 0; j < n; j++) {
    x[j * n + j] = 1 / a[j * n + j];
    for (int i = j + 1; i < n; i++) {
      double sum = 0;
      for (int k = j; k < i; k++) sum -= a[i * n + k] * x[k * n + j];
      x[i * n + j] = sum / a[i * n + i];
    }
  }
}

const int measured_n = 700;
static double *a, *x;
void setup(int n) {
  a = new_f64(n * n), x = new_f64(n * n);
  for (int i = 0; i < n; i++) a[i * n + i] += 2 * n;
}
void run(int n) { inverse_by_columns(n, a, x); }
