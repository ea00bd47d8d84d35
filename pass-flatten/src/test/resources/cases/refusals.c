// PASSES: flatten<no-versioning>
// SIZES: 0 1 5
// REMARK: missed NeedsVersioning in @pitched
// REMARK(raw): applied Flattened in @proved
// REMARK: missed CounterUsedAlone Counter=inner in @uses_column
// REMARK: missed PaddedRows in @padded
// REMARK: missed WorkBetweenLoops in @work_between
// REMARK(raw): missed NotProfitable in @better_unrolled
#include "corpus.h"

#define EACH(m) for (long i = 0; i < n; i++) for (long j = 0; j < m; j++)

KERNEL void pitched(int n, int m, int pitch, int32_t *a) { EACH(m) a[i * pitch + j] *= 3; }
KERNEL void proved(int n, int m, int32_t *a) { EACH(m) a[i * m + j] *= 3; }
KERNEL void uses_column(int n, int m, int32_t *a) { EACH(m) a[i * m + j] += j; }
KERNEL void padded(int n, int m, int32_t *a) { EACH(m) a[i * (m + 1L) + j] *= 3; }
KERNEL void better_unrolled(int n, float *a) { EACH(3) a[i * 3 + j + 1] += a[i * 3 + j]; }

KERNEL void work_between(int n, int m, int32_t *restrict a, int32_t *restrict b) {
  for (long i = 0; i < n; i++) {
    b[i] = i;
    for (long j = 0; j < m; j++) a[i * m + j] *= 3;
  }
}

void setup(int n) {}
void run(int n) {
  pitched(n, 3, 3, new_i32(3 * n));
  proved(n, 3, new_i32(3 * n));
  uses_column(n, 3, new_i32(3 * n));
  padded(n, 3, new_i32(4 * n));
  better_unrolled(n, new_f32(3 * n + 1));
  work_between(n, 3, new_i32(3 * n), new_i32(n));
}
