// REMARK: applied Distributed Count=2 in @between_loops
// REMARK: applied Distributed Expanded=1 in @column_sums
// IR: in @column_sums: alloca
// REMARK: applied Distributed Count=2 in @beside_a_recurrence
// REMARK: applied Distributed in @under_a_guard
// REMARK: missed Cycle in @tied
// REMARK-NOT: applied in @row_sums
// ARM: fast 64 in @column_sums
// ARM: fallback 7 in @column_sums
#include "corpus.h"

KERNEL void between_loops(int n, float *restrict a, float *restrict edge) {
  for (int x = 0; x < n; x++) {
    edge[x] += 1;
    for (int y = 1; y < n; y++) a[y * n + x] += a[(y - 1) * n + x];
  }
}

KERNEL void column_sums(int n, float *sums, const float *a) {
  for (int x = 0; x < n; x++) {
    float sum = 0;
    for (int y = 0; y < n; y++) sum += a[y * n + x];
    sums[x] = sum;
  }
}

KERNEL void row_sums(int n, int32_t *sums, const int32_t *a) {
  for (int y = 0; y < n; y++) {
    int32_t sum = 0;
    for (int x = 0; x < n; x++) sum += a[y * n + x];
    sums[y] = sum;
  }
}

KERNEL void beside_a_recurrence(int n, int32_t *total, float *ratio, const float *a) {
  for (int i = 1; i < n; i++) {
    total[i] += total[i - 1];
    ratio[i] = 1 / a[i] + a[i] / (a[i] + 3);
  }
}

KERNEL void under_a_guard(int n, float *a, float *last) {
  for (int x = 0; x < n; x++)
    if (last[x] > 1) {
      float run = last[x];
      for (int y = 0; y < n; y++) a[y * n + x] = run = run * 0.5f + a[y * n + x];
      last[x] = run;
    }
}

KERNEL void tied(int n, float *restrict a, float *restrict b) {
  for (int i = 2; i < n; i++) {
    a[i] = b[i - 2] * 0.5f;
    b[i] = a[i - 2] + 1;
  }
}

void setup(int n) {}
void run(int n) {
  between_loops(n, new_f32(n * n), new_f32(n));
  column_sums(n, new_f32(n), new_f32(n * n));
  row_sums(n, new_i32(n), new_i32(n * n));
  beside_a_recurrence(n, new_i32(n), new_f32(n), new_f32(n));
  under_a_guard(n, new_f32(n * n), new_f32(n));
  tied(n, new_f32(n), new_f32(n));
}
