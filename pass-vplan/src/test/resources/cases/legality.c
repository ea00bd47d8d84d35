// Each loop gives another result in lanes, or faults, unless one rule holds it back.
// TARGET: riscv
// IGNORE-COST
// FORMS: O1
// SIZES: 0 1 37
#include "corpus.h"

#define EACH for (int i = 0; i < n; i++)

KERNEL void neighbours(int n, int32_t *a, int32_t *restrict b) { EACH a[i + 1] = b[i], b[i] = a[i + 2], a[i + 3] = i; }
KERNEL void three_apart(int n, int32_t *a) { EACH a[i + 3] = a[i] + 1; }
KERNEL void shifted(int n, int32_t *to, const int32_t *from) { EACH to[i] = from[i] + 1; }
KERNEL void divides(int n, int32_t *restrict a, const int32_t *b) { EACH if (b[i] & 1) a[i] /= b[i] & 1 ? b[i] : 0; }
KERNEL void divides_once(int n, int32_t *a, int32_t top, int32_t zero) { EACH if (a[i] > 5000) a[i] = top / zero; }
KERNEL void loads_once(int n, int32_t *restrict a, const int32_t *null) { EACH if (a[i] > 5000) a[i] = *null; }
KERNEL void reloads(int n, int32_t *a, int32_t *b, int32_t *restrict c) { EACH b[i] = a[i] + 1, c[i] = a[i]; }
KERNEL void counts(int n, int32_t *restrict a, const uint8_t *b) { EACH a[b[i] & 3] += 1; }

KERNEL float fused_sum(int n, const float *a) {
  float sum = 0;
  EACH sum += a[i] * a[i];
  return sum;
}

KERNEL uint32_t sum_before_last(int n, const uint32_t *a, const uint32_t *b) {
  uint32_t sum = 0, before = 0;
  EACH before = sum + a[i], sum = before + b[i];
  return before;
}

KERNEL void picks_once(int n, int32_t *restrict a, const int32_t *null) { EACH a[i] = 3 * (a[i] > 5000 ? *null : a[i]); }

KERNEL void diagonal(int n, float (*a)[40]) {
  EACH for (int j = 1; j < n; j++) a[j][i + 1] = a[j + 1][i] + a[j - 1][i + 1];
}

KERNEL void late_recurrence(int n, int32_t *to, const int32_t *from) {
  int32_t last = 0;
  EACH to[i] = last, last = from[i] + 1;
}

void setup(int n) {}
void run(int n) {
  neighbours(n, new_i32(n + 3), new_i32(n));
  three_apart(n, new_i32(n + 3));
  int32_t *both = new_i32(n + 1);
  shifted(n, both + 1, both);
  divides(n, new_i32(n), new_i32(n));
  divides_once(n, new_i32(n), 1, 0);
  loads_once(n, new_i32(n), 0);
  reloads(n, both, both, new_i32(n));
  counts(n, new_i32(4), new_u8(n));
  keep_f64(fused_sum(n, new_f32(n)));
  diagonal(n, (void *)new_f32(40 * 40));
  both = new_i32(n);
  late_recurrence(n, both, both);
  keep(sum_before_last(n, (uint32_t *)new_i32(n), (uint32_t *)new_i32(n)));
  picks_once(n, new_i32(n), 0);
}
