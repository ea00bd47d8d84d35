// TARGET: riscv
// IGNORE-COST
// REMARK: applied Vectorized in @ordered_sum
// IR: in @ordered_sum: llvm.vp.reduce.fadd
// REMARK: applied Vectorized in @conditional_sum
// REMARK: applied Vectorized in @first_minimum
// REMARK: applied Vectorized in @last_maximum
// REMARK: applied Vectorized in @last_match
// REMARK: applied Vectorized in @differences
// REMARK: missed StrictReduction in @fused_sum
// REMARK: missed Recurrence in @filter
#include "corpus.h"

#define EACH for (int i = 0; i < n; i++)

KERNEL float ordered_sum(int n, const float *a) {
  float sum = 1;
  EACH sum += a[i];
  return sum;
}

KERNEL float conditional_sum(int n, const float *a, const float *b) {
  float sum = 1;
  EACH if (a[i] > 1) sum -= b[i];
  return sum;
}

KERNEL int first_minimum(int n, const float *a) {
  int at = -1;
  float least = 0.6f;
  EACH if (a[i] < least) least = a[i], at = i;
  return at;
}

KERNEL int last_maximum(int n, const uint8_t *a) {
  int at = -1, most = 3;
  EACH if ((a[i] & 7) >= most) most = a[i] & 7, at = i;
  return at * 8 + most;
}

KERNEL int32_t last_match(int n, const int32_t *a) {
  int32_t found = 7;
  EACH if (a[i] > 900) found = a[i] + i;
  return found;
}

KERNEL void differences(int n, int32_t *restrict out, const int32_t *restrict a) {
  int32_t before = 5, earlier = 6;
  EACH {
    int32_t now = a[i] * 3;
    out[i] = now - before + earlier;
    earlier = before, before = now;
  }
}

KERNEL float fused_sum(int n, const float *a) {
  float sum = 0;
  EACH sum += a[i] * a[i];
  return sum;
}

KERNEL void filter(int n, float *a) {
  float state = 0;
  EACH a[i] = state = state * 0.5f + a[i];
}

void setup(int n) {}
void run(int n) {
  keep_f64(ordered_sum(n, new_f32(n)));
  keep_f64(conditional_sum(n, new_f32(n), new_f32(n)));
  keep(first_minimum(n, new_f32(n)));
  keep(last_maximum(n, new_u8(n)));
  keep(last_match(n, new_i32(n)));
  differences(n, new_i32(n), new_i32(n));
  keep_f64(fused_sum(n, new_f32(n)));
  filter(n, new_f32(n));
}
