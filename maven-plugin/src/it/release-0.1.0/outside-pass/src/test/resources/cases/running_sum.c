// PASSES: peel<count=3>
// REMARK: applied peel Peeled Count=3 in @running_sum
#include "corpus.h"

KERNEL void running_sum(int n, int32_t *a) {
  for (int i = 1; i < n; i++) a[i] += a[i - 1];
}

static int32_t *a;
void setup(int n) { a = new_i32(n); }
void run(int n) { running_sum(n, a); }
