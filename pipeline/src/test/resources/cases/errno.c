// errno ends up as in the original, wherever the calls go.
// FORMS: lto, raw
// TARGET: avx2, riscv
// IGNORE-COST: both
// SIZES: 0, 1, 7, 40, 70
// REMARK: applied Vectorized in @roots
// ARM: fast in @roots at 70
// REMARK(avx2): applied RegisterTiled in @layer
// REMARK(avx2): applied Hoisted in @discount
// REMARK-NOT: applied Interchanged in @two_kinds
// REMARK: missed SideEffect in @reads_errno
#include "corpus.h"
#include <errno.h>
#include <math.h>

KERNEL void roots(int n, float *restrict out, const float *in) {
  for (int i = 0; i < n; i++) {
    float root = sqrtf(in[i]);
    out[i] = root == root ? root : -1;
  }
}

KERNEL void layer(int n, float *restrict out, const float *x, const float *w, float scale) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      float sum = 0;
      for (int k = 0; k < n; k++) sum += x[i * n + k] * w[k * n + j];
      out[i * n + j] = expf(sum * scale);
    }
}

KERNEL void discount(int n, double *restrict value, double rate) {
  for (int i = 0; i < n; i++) value[i] *= exp(rate);
}

// The last failure decides between EDOM and ERANGE, so the calls keep their order.
KERNEL void two_kinds(int n, double *restrict out, const double *in) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) out[i * n + j] = log(in[i * n + j]) > 0;
}

KERNEL void reads_errno(int n, int *restrict seen, const double *in) {
  for (int i = 0; i < n; i++) errno = 0, seen[i] = (sqrt(in[i]) > 1) + errno;
}

static void expect(int value) {
  if (errno != value) __builtin_trap();
  errno = 0;
}

void setup(int n) {}
void run(int n) {
  float *in = new_f32(n);
  errno = 0;
  roots(n, new_f32(n), in), expect(0);
  if (n) in[n / 2] = -4;
  roots(n, new_f32(n), in), expect(n ? EDOM : 0);

  layer(n, new_f32(n * n), new_f32(n * n), new_f32(n * n), 0.01f), expect(0);
  layer(n, new_f32(n * n), new_f32(n * n), new_f32(n * n), 1000), expect(n ? ERANGE : 0);
  discount(n, new_f64(n), 1000), expect(n ? ERANGE : 0);

  double *grid = new_f64(n * n);
  if (n > 1) grid[1] = 0, grid[n] = -1;
  two_kinds(n, new_f64(n * n), grid), expect(n > 1 ? ERANGE : 0);
  if (n > 1) grid[1] = -1;
  reads_errno(n, new_i32(n), grid);
}
