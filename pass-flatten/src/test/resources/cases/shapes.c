// IGNORE-COST
// SIZES: 0 1 2 3 5 9
// REMARK: applied Flattened Depth=4 in @four_levels
// REMARK: applied Flattened Depth=2 line=26 in @inside_a_nest
// REMARK: applied Flattened Depth=2 line=31 in @around_a_loop
// REMARK: applied Flattened in @count_down
// REMARK: applied Flattened in @sum
// REMARK: applied Flattened in @counters_after
// FLAGS: -gline-tables-only
#include "corpus.h"

#define UP(i, n) for (int i = 0; i < n; i++)

KERNEL void four_levels(int n, int m, int32_t *a) {
  UP(i, n) UP(j, m) UP(k, m) UP(l, n) a[((i * m + j) * m + k) * n + l] += 1;
}

KERNEL void count_down(int n, int m, int32_t *a) {
  for (int i = n - 1; i >= 0; i--)
    for (int j = m - 1; j >= 0; j--) a[i * m + j + 1] = a[i * m + j] + 1;
}

KERNEL void inside_a_nest(int n, int m, int32_t *a) {
  UP(round, n)
    // The round is used on its own, so only these two merge.
    UP(i, n) UP(j, m) a[i * m + j] += round;
}

KERNEL void around_a_loop(int n, int m, int32_t *a) {
  // The innermost counter is used on its own.
  UP(i, n) UP(j, m)
    UP(k, n) a[(i * m + j) * n + k] += k;
}

KERNEL float sum(int n, int m, const float *a) {
  float total = 0;
  UP(i, n) UP(j, m) total += a[i * m + j];
  return total;
}

KERNEL int counters_after(int n, int m, int32_t *a) {
  int i, j = -7;
  for (i = 0; i < n; i++)
    for (j = 0; j < m; j++) a[i * m + j] += 1;
  return 100 * i + j;
}

void setup(int n) {}
void run(int n) {
  four_levels(n, 2, new_i32(4 * n * n)), four_levels(n, -2, new_i32(0));
  count_down(n, 3, new_i32(3 * n + 1));
  inside_a_nest(n, 3, new_i32(3 * n));
  around_a_loop(n, 3, new_i32(3 * n * n));
  keep_f64(sum(n, 3, new_f32(3 * n)));
  keep(counters_after(n, 3, new_i32(3 * n))), keep(counters_after(n, -1, new_i32(0)));
}
