// The inverse of a lower triangle, a row at a time, from multiples of the rows above.
#include "corpus.h"

KERNEL void inverse_by_rows(int n, const double *a, double *x) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j <= i; j++) x[i * n + j] = i == j;
    for (int k = 0; k < i; k++)
      for (int j = 0; j <= k; j++) x[i * n + j] -= a[i * n + k] * x[k * n + j];
    for (int j = 0; j <= i; j++) x[i * n + j] /= a[i * n + i];
  }
}

const int measured_n = 800;
static double *a, *x;
void setup(int n) {
  a = new_f64(n * n), x = new_f64(n * n);
  for (int i = 0; i < n; i++) a[i * n + i] += 2 * n;
}
void run(int n) { inverse_by_rows(n, a, x); }
