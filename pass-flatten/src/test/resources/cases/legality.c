// Each nest is nearly one long loop.
// IGNORE-COST
// FORMS: raw O1
// SIZES: 0 1 9
// REMARK(raw): missed RaggedRows in @ragged
#include "corpus.h"

#define EACH(n, m) for (long i = 0; i < n; i++) for (long j = 0; j < m; j++)

KERNEL void padded(int n, int m, int32_t *a) { EACH(n, m) a[i * (m + 1L) + j] *= 3; }
KERNEL void pitched(int n, int m, int pitch, int32_t *a) { EACH(n, m) a[i * pitch + j] *= 3; }
KERNEL void uses_row(int n, int m, int32_t *a) { EACH(n, m) a[i * m + j] += i; }
KERNEL void by_column(int n, int m, int32_t *a) { EACH(n, m) a[j * n + i] *= 3; }
KERNEL void both_negative(int n, int m, int32_t *a) { EACH(n, m) a[i * m + j] *= 3; }

KERNEL void ragged(int n, int32_t *a) {
  uint32_t hash = 1;
  EACH(n, i) hash = hash * 31 + 7;
  *a = hash;
}

void setup(int n) {}
void run(int n) {
  padded(n, 3, new_i32(4 * n));
  pitched(n, 3, 4, new_i32(4 * n));
  uses_row(n, 3, new_i32(3 * n));
  by_column(n, 3, new_i32(3 * n));
  both_negative(-n, -3, new_i32(3 * n));
  ragged(n, new_i32(1));
}
