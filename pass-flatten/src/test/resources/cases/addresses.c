// IGNORE-COST
// SIZES: 0 1 2 3 5 17
// REMARK: applied Flattened in @gep_on_gep
// REMARK: applied Flattened in @offset_base
// REMARK: applied Flattened in @typed_array
// REMARK: applied Flattened in @structs
// REMARK: applied Flattened in @byte_offsets
// REMARK: applied Flattened in @bumped_pointer
// REMARK: applied Flattened in @bumped_counter
// REMARK: applied Flattened in @mixed_widths
#include "corpus.h"

#define EACH for (int i = 0; i < n; i++) for (int j = 0; j < m; j++)
struct pair { int32_t first, second; };

KERNEL void gep_on_gep(int n, int m, int32_t *a) { EACH(a + i * m)[j] += 1; }
KERNEL void offset_base(int n, int m, int k, int32_t *a) { EACH(a + k)[i * m + j + 1] += a[k + (j + m * i) + 1] >> 1; }
KERNEL void typed_array(int n, int m, int32_t a[n][m]) { EACH a[i][j] *= 3; }
KERNEL void structs(int n, int m, struct pair *a) { EACH a[i * m + j].first = a[i * m + j].second; }
KERNEL void byte_offsets(int n, int m, char *a) { EACH *(int32_t *)(a + 4L * i * m + 4L * j) += 1; }
KERNEL void bumped_pointer(int n, int m, int32_t *a) { EACH *a++ += 1; }

KERNEL void bumped_counter(int n, int m, int32_t *a) {
  int k = 0;
  EACH a[k++] += 1;
}

KERNEL void mixed_widths(int n, int m, int32_t *a) {
  for (long i = 0; i < n; i++)
    for (unsigned long j = 0; j < (unsigned)m; j++) a[i * m + j] += 1;
}

void setup(int n) {}
void run(int n) {
  gep_on_gep(n, 3, new_i32(3 * n)), gep_on_gep(-n, -2, new_i32(0)), gep_on_gep(n, -2, new_i32(0));
  offset_base(n, 3, 2, new_i32(3 * n + 3));
  typed_array(n, 5, (void *)new_i32(5 * n));
  structs(n, 3, (void *)new_i32(6 * n));
  byte_offsets(n, 3, (void *)new_i32(3 * n));
  bumped_pointer(n, 3, new_i32(3 * n));
  bumped_counter(3, n, new_i32(3 * n));
  mixed_widths(n, 3, new_i32(3 * n));
}
