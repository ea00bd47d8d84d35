// SIZES: 0 1 2 7 8 9 17 33
// REMARK: applied Interchanged Order="3, 2, 1" in @inside_out
// REMARK: applied Interchanged in @triangle
// REMARK: applied Interchanged in @guarded
// REMARK: applied Interchanged in @integer_sum
// REMARK: applied Interchanged in @sizes_in_a_struct
// REMARK: missed StrictReduction in @float_sum
// REMARK: missed Dependence Direction="(<,>)" in @skewed
// REMARK: missed StatementBetweenLoops "the store" in @imperfect
// REMARK: note BestOrder in @in_order
#include "corpus.h"

struct image { int width, height; float *pixels; };

KERNEL void inside_out(int n, float a[n][n][n]) {
  for (int x = 0; x < n; x++)
    for (int y = 0; y < n; y++)
      for (int z = 0; z < n; z++) a[z][y][x] *= 3;
}

KERNEL void triangle(long n, double *a) {
  for (long x = 0; x < n; x++)
    for (long y = x; y < n; y++) a[y * n + x] += x;
}

KERNEL void guarded(int n, float *restrict a, const float *restrict on) {
  for (int x = 0; x < n; x++)
    if (on[x] > 1)
      for (int y = n - 1; y > 0; y--) a[(y - 1) * n + x] += a[y * n + x];
}

KERNEL int32_t integer_sum(int n, const int32_t *a) {
  int32_t sum = 0;
  for (int x = 0; x < n; x++)
    for (int y = 0; y < n; y++) sum += a[y * n + x];
  return sum;
}

KERNEL float float_sum(int n, const float *a) {
  float sum = 0;
  for (int x = 0; x < n; x++)
    for (int y = 0; y < n; y++) sum += a[y * n + x];
  return sum;
}

KERNEL void sizes_in_a_struct(struct image *image) {
  for (int x = 0; x < image->width; x++)
    for (int y = 0; y < image->height; y++) image->pixels[y * image->width + x] += 1;
}

KERNEL void skewed(int n, float *a) {
  for (int x = 1; x < n; x++)
    for (int y = 0; y < n - 1; y++) a[y * n + x] += a[(y + 1) * n + x - 1] * 0.5f;
}

KERNEL void imperfect(int n, float *restrict a, float *restrict edge) {
  for (int x = 0; x < n; x++) {
    edge[x] = 1;
    for (int y = 0; y < n; y++) a[y * n + x] += 1;
  }
}

KERNEL void in_order(int n, float *a) {
  for (int y = 0; y < n; y++)
    for (int x = 0; x < n; x++) a[y * n + x] += 1;
}

void setup(int n) {}
void run(int n) {
  inside_out(n, (void *)new_f32(n * n * n));
  triangle(n, new_f64(n * n));
  guarded(n, new_f32(n * n), new_f32(n));
  keep(integer_sum(n, new_i32(n * n)));
  keep_f64(float_sum(n, new_f32(n * n)));
  sizes_in_a_struct(&(struct image){n, n + 1, new_f32(n * (n + 1))});
  skewed(n, new_f32(n * n));
  imperfect(n, new_f32(n * n), new_f32(n));
  in_order(n, new_f32(n * n));
}
