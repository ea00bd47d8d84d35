// FORMS: raw
// REMARK: missed Disabled in @forbidden
// REMARK: applied Distributed in @forced
#include "corpus.h"

KERNEL void forbidden(int n, int32_t *total, float *ratio) {
#pragma clang loop distribute(disable)
  for (int i = 1; i < n; i++) total[i] += total[i - 1], ratio[i] = 1 / ratio[i];
}

KERNEL void forced(int n, int32_t *restrict total, int32_t *restrict other) {
#pragma clang loop distribute(enable)
  for (int i = 1; i < n; i++) total[i] += total[i - 1], other[i * 40] = 1;
}

void setup(int n) {}
void run(int n) {
  forbidden(n, new_i32(n), new_f32(n));
  forced(n, new_i32(n), new_i32(40 * n));
}
