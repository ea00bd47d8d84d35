// IGNORE-COST: both
// TARGET: avx2 riscv
// SIZES: 0 1 2 9 35 70
// REMARK: applied LinesInLanes "own copy" in @along_rows
// REMARK: applied LinesInLanes "own copy" in @along_columns
#include "corpus.h"

static void solve(float *line, int count, int stride, float *work) {
  work[0] = line[0];
  for (int i = 1; i < count; i++) work[i] = line[i * stride] + 0.5f * work[i - 1];
  line[(count - 1) * stride] = work[count - 1];
  for (int i = count - 2; i >= 0; i--) line[i * stride] = work[i] - 0.25f * line[(i + 1) * stride];
}

KERNEL void along_rows(int h, int w, float *a, float *work) {
  for (int y = 0; y < h; y++) solve(a + y * w, w, 1, work);
}

KERNEL void along_columns(int h, int w, float *a, float *work) {
  for (int x = 0; x < w; x++) solve(a + x, h, w, work);
}

void setup(int n) {}
void run(int n) {
  along_rows(n, n + 2, new_f32(n * (n + 2)), new_f32(n + 2));
  along_columns(n + 2, n, new_f32(n * (n + 2)), new_f32(n + 2));
}
