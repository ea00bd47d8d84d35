// LU of a column-major matrix: each column takes the updates of all to its left, and is then scaled.
#include "corpus.h"

KERNEL void lu_by_columns(int n, double *a) {
  for (int j = 0; j < n; j++) {
    for (int k = 0; k < j; k++)
      for (int i = k + 1; i < n; i++) a[i + j * n] -= a[i + k * n] * a[k + j * n];
    for (int i = j + 1; i < n; i++) a[i + j * n] /= a[j + j * n];
  }
}

const int measured_n = 600;
static double *a;
void setup(int n) {
  a = new_f64(n * n);
  for (int i = 0; i < n; i++) a[i * n + i] += 2 * n;
}
void run(int n) { lu_by_columns(n, a); }
