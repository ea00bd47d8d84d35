// 32-bit targets. NEON gets no floats, since it would flush the subnormal products.
// FORMS: lto, raw
// TARGET: riscv32, armv7, i386
// SIZES: 0, 1, 5, 17, 67
// REMARK: applied Flattened in @rows
// REMARK: applied RegisterTiled in @integers
// REMARK: applied Vectorized in @integers
// REMARK(riscv32, i386): applied Vectorized in @floats
// REMARK-NOT(armv7): applied Vectorized in @floats
// REMARK(riscv32): applied Vectorized in @backwards
// ARM: fast in @integers at 67
#include "corpus.h"

KERNEL void rows(int n, int m, int32_t *a) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) (a + i * m)[j] += 1;
}

#define PRODUCT(name, type)                                                                                            \
  KERNEL void name(int n, type *c, const type *a, const type *b) {                                                     \
    for (int i = 0; i < n; i++)                                                                                        \
      for (int j = 0; j < n; j++) {                                                                                    \
        type sum = 0;                                                                                                  \
        for (int k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];                                                \
        c[i * n + j] = sum;                                                                                            \
      }                                                                                                                \
  }
PRODUCT(integers, int32_t)
PRODUCT(floats, float)

KERNEL void backwards(int n, int32_t *restrict to, const int32_t *from, int32_t **restrict places) {
  for (int i = n - 1; i >= 0; i--) to[i] = from[n - 1 - i] + from[3 * i], places[i] = to + i;
}

void setup(int n) {}
void run(int n) {
  rows(n, 3, new_i32(3 * n));
  integers(n, new_i32(n * n), new_i32(n * n), new_i32(n * n));
  float *tiny = new_f32(n * n);
  for (int i = 0; i < n * n; i++) tiny[i] *= 1e-42f;
  floats(n, new_f32(n * n), tiny, new_f32(n * n));
  int32_t *to = new_i32(n), *places[n + 1];
  backwards(n, to, new_i32(3 * n), places);
  for (int i = 0; i < n; i++) keep(places[i] - to);
}
