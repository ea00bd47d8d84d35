// Cholesky column by column, with a sum of its own for the diagonal.
#include "corpus.h"
#include <math.h>

KERNEL void cholesky_by_columns(int n, const double *a, double *x) {
  for (int j = 0; j < n; j++) {
    double square = a[j * n + j];
    for (int k = 0; k < j; k++) square -= x[j * n + k] * x[j * n + k];
    double root = sqrt(square);
    x[j * n + j] = root;
    for (int i = j + 1; i < n; i++) {
      double dot = 0;
      for (int k = 0; k < j; k++) dot += x[i * n + k] * x[j * n + k];
      x[i * n + j] = (a[i * n + j] - dot) / root;
    }
  }
}

const int measured_n = 700;
static double *a, *x;
void setup(int n) {
  a = new_f64(n * n), x = new_f64(n * n);
  for (int i = 0; i < n; i++) a[i * n + i] += 2 * n;
}
void run(int n) { cholesky_by_columns(n, a, x); }
