// Nests that work in place on a triangle. The bulk of each sum goes to register tiles only where its operands are final.
// TARGET: host riscv
// FORMS: raw lto
// IGNORE-COST: yes
// SIZES: 0 1 2 5 13 30
// REMARK: applied RegisterTiled "are final" in @by_dots
// REMARK: applied RegisterTiled "are final" in @by_rank_one
// REMARK: applied RegisterTiled "are final" in @late_start
// REMARK: applied RegisterTiled "are final" in @upwards
// REMARK: applied RegisterTiled "are final" in @cheapest
// REMARK: applied RegisterTiled "across the triangle" in @orthogonal
// REMARK-NOT: applied RegisterTiled "are final" in @nearest_first
#include "corpus.h"
#include <math.h>

KERNEL void by_dots(int n, double *a) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++) {
      double rest = a[i * n + j];
      for (int k = 0; k < j; k++) rest += 0.001 * a[i * n + k] * a[j * n + k];
      a[i * n + j] = i == j ? sqrt(rest) : rest / a[j * n + j];
    }
}

KERNEL void by_rank_one(int n, uint32_t *a, uint32_t *side) {
  for (int k = 0; k < n; k++)
    for (int i = k + 1; i < n; i++) {
      uint32_t ratio = a[i * n + k] *= a[k * n + k] | 1;
      for (int j = k + 1; j < n; j++) a[i * n + j] -= ratio * a[k * n + j];
      side[i] -= ratio * side[k];
    }
}

// Each lane's sum starts at another step, and needs a first value.
KERNEL void late_start(int n, const uint32_t *a, uint32_t *x) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j <= i; j++) x[i * n + j] = i == j;
    for (int k = 0; k < i; k++)
      for (int j = 0; j <= k; j++) x[i * n + j] -= a[i * n + k] * x[k * n + j];
  }
}

// LLVM gives the middle loop a second exit.
KERNEL void upwards(int n, const uint32_t *a, uint32_t *x) {
  for (int j = 0; j < n; j++)
    for (int k = j; k >= 0; k--) {
      x[k + j * n] *= a[k + k * n] | 1;
      for (int i = 0; i < k; i++) x[i + j * n] -= x[k + j * n] * a[i + k * n];
    }
}

KERNEL void cheapest(int n, uint32_t *cost) {
  for (int length = 1; length < n; length++)
    for (int i = 0, j = length; j < n; i++, j++) {
      uint32_t best = cost[(i + 1) * n + j] + 9999;
      for (int k = i; k < j; k++) {
        uint32_t total = cost[i * n + k] * 3 + cost[(k + 1) * n + j];
        if (total < best) best = total;
      }
      cost[i * n + j] = best;
    }
}

// The first step of each sum needs the neighbouring result, and floating-point steps keep their order.
KERNEL void nearest_first(int n, float *sum) {
  for (int length = 1; length < n; length++)
    for (int i = 0, j = length; j < n; i++, j++) {
      float total = 1;
      for (int k = i; k < j; k++) total += 0.001f * sum[i * n + k] * sum[(k + 1) * n + j];
      sum[i * n + j] = total;
    }
}

KERNEL void orthogonal(int n, int m, uint32_t *a) {
  for (int f = 0; f < n; f++) {
    for (int e = 0; e < f; e++) {
      uint32_t share = 0;
      for (int s = 0; s < m; s++) share += a[s * n + e] * a[s * n + f];
      for (int s = 0; s < m; s++) a[s * n + f] -= share * a[s * n + e];
    }
    for (int s = 0; s < m; s++) a[s * n + f] = a[s * n + f] * 3 + 1;
  }
}

static uint32_t *square(int n) { return (uint32_t *)new_i32(n * n); }
void setup(int n) {}
void run(int n) {
  by_dots(n, new_f64(n * n));
  by_rank_one(n, square(n), square(n));
  late_start(n, square(n), square(n));
  upwards(n, square(n), square(n));
  cheapest(n, square(n));
  nearest_first(n, new_f32(n * n));
  orthogonal(n, n + 2, square(n + 2));
}
