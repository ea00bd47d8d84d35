// Dynamic time warping: the cheapest way to lay two signals on each other.
#include "corpus.h"

KERNEL void wave_time_warp(int n, int m, const double *a, const double *b, double *cost) {
  for (int i = 1; i < n; i++)
    for (int j = 1; j < m; j++) {
      double best = cost[(i - 1) * m + j - 1], up = cost[(i - 1) * m + j], left = cost[i * m + j - 1];
      if (up < best) best = up;
      if (left < best) best = left;
      cost[i * m + j] = (a[i] - b[j]) * (a[i] - b[j]) + best;
    }
}

const int measured_n = 600;
static double *a, *b, *cost;
void setup(int n) { a = new_f64(n), b = new_f64(n + 7), cost = new_f64(n * (n + 7)); }
void run(int n) { wave_time_warp(n, n + 7, a, b, cost); }
