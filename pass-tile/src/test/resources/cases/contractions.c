// IGNORE-COST: both
// SIZES: 0 1 2 5 17 33 67
// REMARK: applied RegisterTiled "packed" in @shortest_paths
// REMARK: applied RegisterTiled "packed" in @distances
// REMARK: applied RegisterTiled in @in_memory
// REMARK: applied RegisterTiled in @upper_triangle
// REMARK: applied RegisterTiled in @forward_solve
// REMARK: applied RegisterTiled Rows=1 "of an earlier row" in @reads_the_row_above
// REMARK: note NoReuse in @streams
// ARM: fast 67 in @distances
#include "corpus.h"

#define UP(i, from, to) for (int i = from; i < to; i++)

KERNEL void shortest_paths(int n, int32_t *out, const int32_t *a, const int32_t *b) {
  UP(i, 0, n) UP(j, 0, n) {
    int32_t best = 5000;
    UP(k, 0, n) best = a[i * n + k] + b[k * n + j] < best ? a[i * n + k] + b[k * n + j] : best;
    out[i * n + j] = best;
  }
}

KERNEL void distances(int n, int depth, float *out, const float *a, const float *b) {
  UP(i, 0, n) UP(j, 0, n) {
    float sum = 0;
    UP(k, 0, depth) sum += (a[i * depth + k] - b[j * depth + k]) * (a[i * depth + k] - b[j * depth + k]);
    out[i * n + j] = sum / depth;
  }
}

KERNEL void in_memory(int n, double *out, const double *a) {
  UP(k, 0, n) UP(i, 0, n) UP(j, 0, n) out[i * n + j] += a[k * n + i] * a[k * n + j];
}

KERNEL void upper_triangle(int n, double *out, const double *a) {
  UP(i, 0, n) UP(j, i, n) {
    double sum = 0;
    UP(k, 0, n) sum += a[k * n + i] * a[k * n + j];
    out[i * n + j] = sum;
  }
}

KERNEL void forward_solve(int n, double *x, const double *lower) {
  UP(side, 0, n) UP(i, 0, n) {
    double rest = x[i * n + side];
    UP(k, 0, i) rest -= lower[i * n + k] * x[k * n + side];
    x[i * n + side] = rest / n;
  }
}

KERNEL void reads_the_row_above(int n, float *restrict out, const float *restrict a) {
  UP(i, 1, n) UP(j, 0, n) {
    float sum = out[(i - 1) * n + j] / n;
    UP(k, 0, n) sum += a[i * n + k] * out[k * n + j] / n;
    out[i * n + j] = sum;
  }
}

KERNEL void streams(int n, float *out, const float *a) { UP(i, 0, n) UP(j, 0, n) out[i * n + j] += a[i * n + j]; }

void setup(int n) {}
void run(int n) {
  shortest_paths(n, new_i32(n * n), new_i32(n * n), new_i32(n * n));
  distances(n, 20 * n + 1, new_f32(n * n), new_f32(n * (20 * n + 1)), new_f32(n * (20 * n + 1)));
  in_memory(n, new_f64(n * n), new_f64(n * n));
  upper_triangle(n, new_f64(n * n), new_f64(n * n));
  forward_solve(n, new_f64(n * n), new_f64(n * n));
  reads_the_row_above(n, new_f32(n * n), new_f32(n * n));
  streams(n, new_f32(n * n), new_f32(n * n));
}
