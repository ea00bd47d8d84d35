// Two accesses pass each other once: inside the loop, at either end of it, or outside.
// TARGET: host riscv
// FORMS: raw O2
// IGNORE-COST: both
// SIZES: 0 1 2 9 40
// REMARK: applied CutAtCrossing in @scaled_by_one_of_them
// REMARK: applied CutAtCrossing in @mirrored
// REMARK: applied CutAtCrossing in @shortest_paths
// REMARK-NOT: applied CutAtCrossing in @overtaken
#include "corpus.h"

KERNEL void scaled_by_one_of_them(int n, int k, float *a) {
  for (int i = 0; i < n; i++) a[i] = a[i] * a[k] + 1;
}

KERNEL void mirrored(int n, int32_t *a) {
  for (int i = 0; i < n; i++) a[i] = a[n - 1 - i] + i;
}

KERNEL void shortest_paths(int n, float *d) {
  for (int via = 0; via < n; via++)
    for (int from = 0; from < n; from++)
      for (int to = 0; to < n; to++) {
        float detour = d[from * n + via] + d[via * n + to] - 1;
        d[from * n + to] = detour < d[from * n + to] ? detour : d[from * n + to];
      }
}

KERNEL void overtaken(int n, int32_t *a) {
  for (int i = 0; i < n; i++) a[2 * i + 1] = a[i] + 1;
}

void setup(int n) {}
void run(int n) {
  for (int k = -2; k < n + 2; k += 1 + (k > 1 && k < n - 8) * 5) scaled_by_one_of_them(n, k, new_f32(n + 4) + 2);
  mirrored(n, new_i32(n));
  shortest_paths(n, new_f32(n * n));
  overtaken(n, new_i32(2 * n));
}
