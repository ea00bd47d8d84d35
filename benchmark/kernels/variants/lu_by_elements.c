// LU element by element in row order, with each sum kept in memory.
#include "corpus.h"

KERNEL void lu_by_elements(int n, double *a) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < i; j++) {
      for (int k = 0; k < j; k++) a[i * n + j] -= a[i * n + k] * a[k * n + j];
      a[i * n + j] /= a[j * n + j];
    }
    for (int j = i; j < n; j++)
      for (int k = 0; k < i; k++) a[i * n + j] -= a[i * n + k] * a[k * n + j];
  }
}

const int measured_n = 600;
static double *a;
void setup(int n) {
  a = new_f64(n * n);
  for (int i = 0; i < n; i++) a[i * n + i] += 2 * n;
}
void run(int n) { lu_by_elements(n, a); }
