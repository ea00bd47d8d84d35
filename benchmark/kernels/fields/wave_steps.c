// Physics: time steps of a wave on a grid, translated from a column-major code.
#include "corpus.h"

KERNEL void wave_steps(int steps, int n, double u[n][n], double v[n][n]) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        v[j][i] += 0.1 * (u[j][i - 1] + u[j][i + 1] + u[j - 1][i] + u[j + 1][i] - 4 * u[j][i]);
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++) u[j][i] += 0.1 * v[j][i];
  }
}

const int measured_n = 400;
static double *u, *v;
void setup(int n) { u = new_f64((long)n * n), v = new_f64((long)n * n); }
void run(int n) { wave_steps(5, n, (void *)u, (void *)v); }
