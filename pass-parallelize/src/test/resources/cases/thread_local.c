// IGNORE-COST
// FORMS: raw lto
// SIZES: 0 9 4000
// REMARK-NOT: applied Parallelized in @by_thread
// REMARK-NOT: applied Parallelized in @two_errors
#include <errno.h>
#include <math.h>

#include "corpus.h"

_Thread_local float own[4000];

KERNEL void fills_its_own(int n, const float *a) {
  for (int i = 0; i < n; i++) own[i] = a[i] / 3;
}

__attribute__((const, noinline)) int *current(void) { return (int *)own; }

KERNEL void by_thread(int n, int32_t *restrict out, const int32_t *restrict a) {
  for (int i = 0; i < n; i++)
    if (a[i] & 1) out[i] = current() == (int *)a + i;
}

KERNEL void two_errors(int n, double *restrict out, const double *restrict a) {
  for (int i = 0; i < n; i++) out[i] = exp(2000 * a[i]) + log(a[i]) > 1;
}

void setup(int n) {}
void run(int n) {
  fills_its_own(n, new_f32(n));
  for (int i = 0; i < n; i++) keep_f64(own[i]);
  by_thread(n, new_i32(n), new_i32(n));
  two_errors(n, new_f64(n), new_f64(n));
  keep(errno);
}
