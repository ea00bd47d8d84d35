// IGNORE-COST: both
// SIZES: 0 1 17 67 300
// REMARK: applied CacheTiled "transposed" in @reads_across
// REMARK: applied CacheTiled in @writes_across
// REMARK: applied CacheTiled in @mirrors
// REMARK: applied RowsUnrolled in @row_products
#include "corpus.h"

#define UP(i, to) for (int i = 0; i < to; i++)

KERNEL void reads_across(int n, int m, float *out, const float *in) { UP(i, n) UP(j, m) out[i * m + j] = in[j * n + i]; }
KERNEL void writes_across(int n, int m, double *out, const double *in) { UP(i, n) UP(j, m) out[j * n + i] = in[i * m + j]; }
KERNEL void mirrors(int n, float *a) { UP(i, n) UP(j, i) a[i * n + j] = a[j * n + i]; }

KERNEL void row_products(int n, float *out, const float *a, const float *x) {
  UP(i, n) {
    float sum = 0;
    UP(j, n) sum += a[i * n + j] * x[j];
    out[i] = sum;
  }
}

void setup(int n) {}
void run(int n) {
  reads_across(n, n + 3, new_f32(n * (n + 3)), new_f32(n * (n + 3)));
  writes_across(n, n + 3, new_f64(n * (n + 3)), new_f64(n * (n + 3)));
  mirrors(n, new_f32(n * n));
  row_products(n, new_f32(n), new_f32(n * n), new_f32(n));
}
