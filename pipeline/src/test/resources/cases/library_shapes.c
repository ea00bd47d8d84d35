// Small obstacles that library code puts in front of ordinary nests.
// FORMS: lto
// TARGET: avx2
// SIZES: 0, 1, 5, 40, 67
// REMARK: applied Flattened in @visit
// REMARK: applied RegisterTiled in @by_hand
// REMARK: applied RegisterTiled in @blocked
// REMARK: applied RegisterTiled in @optional
// REMARK: applied CutAtBorders in @ring
// REMARK: applied Hoisted in @scale
// REMARK: applied Hoisted in @grouped
#include "corpus.h"

#define LEAST(a, b) ((a) < (b) ? (a) : (b))

KERNEL void visit(int n, int m) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) keep(i * m + j);
}

KERNEL void by_hand(int n, int tile, float *c, const float *a, const float *b) {
  for (int ii = 0; ii < n; ii += tile)
    for (int kk = 0; kk < n; kk += tile)
      for (int i = ii; i < LEAST(ii + tile, n); i++)
        for (int j = 0; j < n; j++)
          for (int k = kk; k < LEAST(kk + tile, n); k++) c[i * n + j] += a[i * n + k] * b[k * n + j];
}

KERNEL void blocked(int n, float *c, const float *a, const float *b) {
  const int block = 4;
  for (int i = 0; i + block <= n; i += block)
    for (int j = 0; j < n; j++) {
      float sums[block];
      for (int r = 0; r < block; r++) sums[r] = 0;
      for (int k = 0; k < n; k++)
        for (int r = 0; r < block; r++) sums[r] += a[(i + r) * n + k] * b[j * n + k];
      for (int r = 0; r < block; r++) c[(i + r) * n + j] = sums[r];
    }
}

KERNEL void optional(int n, float *c, const float *a, const float *b, const float *weights) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      float sum = 0;
      for (int k = 0; k < n; k++) sum += (weights ? weights[k] * a[i * n + k] : a[i * n + k]) * b[k * n + j];
      c[i * n + j] = sum;
    }
}

KERNEL void ring(int n, float *restrict to, const float *from) {
  for (int i = 0; i < n; i++) to[i] = from[(i + 1) % n] - from[i ? i - 1 : n - 1];
}

typedef struct { _Complex float *values; long count; } signal;

KERNEL void scale(signal *s, uint8_t *flags) {
  for (long i = 0; i < s->count; i++) s->values[i] *= 0.5f, flags[i] = 1;
}

KERNEL void grouped(int rows, int n, int group, float *restrict y, const float *x, const float *scales) {
  for (int r = 0; r < rows; r++)
    for (int at = 0; at + group <= n; at += group) y[r] += x[r * n + at] * scales[at / group];
}

void setup(int n) {}
void run(int n) {
  float *a = new_f32(n * n), *b = new_f32(n * n);
  visit(n, 3);
  by_hand(n, 1 + n / 3, new_f32(n * n), a, b);
  blocked(n, new_f32(n * n), a, b);
  optional(n, new_f32(n * n), a, b, n % 2 ? new_f32(n) : 0);
  ring(n, new_f32(n), a);
  scale(&(signal){(void *)new_f32(2 * n), n}, new_u8(n));
  grouped(n, n, 1 + n % 3, new_f32(n), a, b);
}
