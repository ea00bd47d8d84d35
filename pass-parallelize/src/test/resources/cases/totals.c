// IGNORE-COST
// TARGET: host riscv
// SIZES: 0 1 2 9 70
// REMARK: applied Parallelized in @totals
// REMARK: missed OrderedSum in @ordered
// REMARK: missed CarriedValue in @last_match
// REMARK: missed Dependence in @scan
// REMARK: applied Parallelized in @in_place
// ARM: fast 70 in @totals
#include "corpus.h"

KERNEL void totals(int n, const int32_t *a, int64_t *out) {
  int64_t sum = 5;
  int32_t any = 8, all = -2;
  uint32_t odd = 1;
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++) sum -= a[j], any |= a[i], all &= a[j] | 60, odd ^= a[j];
  out[0] = sum, out[1] = any, out[2] = all, out[3] = odd;
}

KERNEL void extremes(int n, const int32_t *a, int64_t *out) {
  int32_t most = -99, least = 1 << 30;
  uint32_t highest = 0, lowest = -1;
  for (int i = 0; i < n; i++) {
    most = __builtin_elementwise_max(most, -5 - (a[i] & 63)), least = __builtin_elementwise_min(least, 5 + (a[i] & 63));
    highest = __builtin_elementwise_max(highest, (uint32_t)a[i]), lowest = __builtin_elementwise_min(lowest, a[i] | 1u << 31);
  }
  out[0] = most, out[1] = least, out[2] = highest, out[3] = lowest;
}

KERNEL float ordered(int n, const float *a) {
  float sum = 0;
  for (int i = 0; i < n; i++) sum += a[i];
  return sum;
}

KERNEL int last_match(int n, const float *a) {
  int at = -1;
  for (int i = 0; i < n; i++)
    if (a[i] > 0) at = i;
  return at;
}

KERNEL void scan(int n, float *a) {
  for (int i = 3; i < n; i++) a[i] += a[i - 3];
}

KERNEL void in_place(int n, float *to, const float *from) {
  for (int i = 0; i < n; i++) to[i] = from[i] * 3;
}

void setup(int n) {}
void run(int n) {
  totals(n, new_i32(n), new_i64(4));
  extremes(n, new_i32(n), new_i64(4));
  keep_f64(ordered(n, new_f32(n)));
  keep(last_match(n, new_f32(n)));
  scan(n, new_f32(n));
  float *row = new_f32(n + 1);
  in_place(n, row + 1, n % 2 ? row : new_f32(n));
}
