// TARGET: riscv
// IGNORE-COST
// IR: in @strided: llvm.experimental.vp.strided.load
// IR: in @pairs: llvm.vector.deinterleave2
// IR: in @gathered: llvm.vp.gather
// IR: in @scattered: llvm.vp.scatter
// IR: in @divided: llvm.vp.sdiv
// IR: in @averaged: x i16>
// IR-NOT: in @averaged: to <vscale x {{\d+}} x i32>
// REMARK: applied Vectorized in @four_apart
// REMARK: missed Dependence in @one_apart
// ARM: fast 64 in @in_place
// ARM: fallback 64 in @shifted
// FLAGS: -mtune=sifive-x280
#include "corpus.h"

#define EACH for (int i = 0; i < n; i++)

KERNEL void strided(int n, int step, float *restrict out, const float *a) { EACH out[i] = a[i * step]; }
KERNEL void pairs(int n, float *restrict out, const float *a) { EACH out[i] = a[2 * i] - a[2 * i + 1]; }
KERNEL void gathered(int n, float *restrict out, const float *a, const uint8_t *at) { EACH out[i] = a[at[i]]; }
KERNEL void scattered(int n, int32_t *restrict out, const uint8_t *at) { EACH out[at[i] & 7] = i; }
KERNEL void divided(int n, int32_t *restrict a, const int32_t *b) { EACH if (b[i] & 3) a[i] /= b[i] & 3; }
KERNEL void averaged(int n, uint8_t *restrict a, const uint8_t *b) { EACH a[i] = (a[i] + 3 * b[i] + 2) >> 2; }
KERNEL void four_apart(int n, int32_t *a) { EACH a[i + 4] += a[i]; }
KERNEL void one_apart(int n, int32_t *a) { EACH a[2 * i + 2] ^= a[2 * i] >> 1, a[2 * i + 1] = 0; }
KERNEL void in_place(int n, float *out, const float *a) { EACH out[i] = a[i] * 3; }
KERNEL void shifted(int n, float *out, const float *a) { EACH out[i] = a[i] * 0.5f; }

void setup(int n) {}
void run(int n) {
  strided(n, 5, new_f32(n), new_f32(5 * n));
  pairs(n, new_f32(n), new_f32(2 * n));
  gathered(n, new_f32(n), new_f32(256), new_u8(n));
  scattered(n, new_i32(8), new_u8(n));
  divided(n, new_i32(n), new_i32(n));
  averaged(n, new_u8(n), new_u8(n));
  four_apart(n, new_i32(n + 4));
  one_apart(n, new_i32(2 * n + 2));
  float *a = new_f32(n + 1);
  in_place(n, a, a);
  shifted(n, a + 1, a);
}
