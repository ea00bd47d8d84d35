// An array is read only as far as it is chosen.
// TARGET: riscv avx2
// FORMS: raw lto
// IGNORE-COST
// REMARK(riscv): applied Vectorized in @by_select
// REMARK(riscv): applied Vectorized in @by_switch
// REMARK(riscv): applied Vectorized in @stored
// REMARK(riscv): applied Vectorized in @among_globals
// IR-NOT: gather
// IR-NOT: scatter
#include "corpus.h"

#define EACH for (int i = 0; i < n; i++)

float east[200], west[200], north[200], south[200];

KERNEL void by_select(int n, int half, float *out, const int32_t *side, const float *a, const float *b) {
  EACH out[i] += (side[i] < half ? a : b)[i];
}

KERNEL void by_switch(int n, float *out, const int32_t *kind, const float *a, const float *b, const float *c) {
  EACH switch (kind[i] & 3) {
    case 0: out[i] += a[i] * a[i]; break;
    case 1: out[i] += b[i] * b[i]; break;
    default: out[i] += c[i] * c[i];
  }
}

KERNEL void stored(int n, float *a, float *b, const float *in) {
  EACH if (in[i] > 1) a[i] = in[i] * 2;
  else b[i] = in[i] * 2;
}

KERNEL void among_globals(int n, float *restrict out, const int32_t *kind) {
  static const float *const ways[] = {east, west, north, west};
  EACH out[i] += ways[kind[i] & 3][i];
}

void setup(int n) { use_f32(east, 200), use_f32(west, 200), use_f32(north, 200), use_f32(south, 200); }
void run(int n) {
  int32_t *side = new_i32(n);
  EACH side[i] = i;
  by_select(n, n / 2, new_f32(n), side, new_f32(n / 2), new_f32(n));
  float *shared = new_f32(n + 1);
  by_switch(n, new_f32(n), new_i32(n), new_f32(n), new_f32(n), new_f32(n));
  by_switch(n, shared + 1, new_i32(n), new_f32(n), shared, new_f32(n));
  stored(n, new_f32(n), new_f32(n), new_f32(n));
  among_globals(n, new_f32(n), new_i32(n));
}
