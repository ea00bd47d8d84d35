// A symmetric matrix times a block of vectors. Only the lower triangle is stored, and each element serves twice.
#include "corpus.h"

KERNEL void symmetric_half(int n, int width, double *out, const double *lower, const double *x) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < width; j++) {
      double sum = 0;
      for (int k = 0; k < i; k++) {
        out[k * width + j] += lower[i * n + k] * x[i * width + j];
        sum += lower[i * n + k] * x[k * width + j];
      }
      out[i * width + j] = sum + lower[i * n + i] * x[i * width + j];
    }
}

const int measured_n = 500;
static double *out, *lower, *x;
void setup(int n) { out = new_f64(n * (n + 3L)), lower = new_f64(n * n), x = new_f64(n * (n + 3L)); }
void run(int n) { symmetric_half(n, n + 3, out, lower, x); }
