// Statistics: the running mean and variance of each column.
#include <stddef.h>

#include "corpus.h"

KERNEL void column_moments(size_t rows, size_t cols, const double *data, double *mean, double *variance) {
  for (size_t c = 0; c < cols; c++) {
    double m = 0, squares = 0;
    for (size_t r = 0; r < rows; r++) {
      double delta = data[r * cols + c] - m;
      m += delta / (r + 1);
      squares += delta * (data[r * cols + c] - m);
    }
    mean[c] = m;
    variance[c] = squares / (rows + 1);
  }
}

const int measured_n = 800;
static double *data, *mean, *variance;
void setup(int n) { data = new_f64((long)n * n), mean = new_f64(n), variance = new_f64(n); }
void run(int n) { column_moments(n, n, data, mean, variance); }
