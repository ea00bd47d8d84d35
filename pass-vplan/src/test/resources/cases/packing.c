// Each output is exactly as long as what is kept, and each input as what is taken.
// TARGET: riscv avx2 avx512
// FORMS: raw lto
// IGNORE-COST
// SIZES: 0 1 2 3 8 17 33 64 131 700
// REMARK: applied Vectorized in @filter
// REMARK: applied Vectorized in @filter_doubles
// REMARK: applied Vectorized in @within
// REMARK: applied Vectorized in @filter_bytes
// REMARK: applied Vectorized in @without_a_branch
// REMARK: applied Vectorized in @spread
// REMARK: applied Vectorized in @one_or_two
// REMARK: applied Vectorized in @ring
// REMARK: missed Dependence in @overwrites_the_next
// IR(riscv): in @filter: llvm.riscv.vcompress
// IR(avx512): in @filter: llvm.experimental.vector.compress
// IR(avx2): in @filter: llvm.x86.avx2.permd
// ARM: in @filter: fast 131
#include "corpus.h"

#define EACH for (int i = 0; i < n; i++)

KERNEL int filter(int n, int32_t *out, const int32_t *in, int32_t floor) {
  int count = 0;
  EACH if (in[i] > floor) out[count++] = in[i];
  return count;
}

KERNEL int within(int n, int32_t *out, const int32_t *in, int32_t low, int32_t high) {
  int count = 0;
  EACH {
    if (in[i] < low || in[i] > high) continue;
    out[count++] = in[i];
  }
  return count;
}

KERNEL long filter_doubles(int n, double *out, const double *in) {
  double *next = out;
  EACH if (in[i] > 1) *next++ = in[i] * 2;
  return next - out;
}

KERNEL long filter_bytes(int n, uint8_t *text) {
  long count = 0;
  EACH if (text[i] & 3) text[count++] = text[i];
  return count;
}

KERNEL unsigned without_a_branch(int n, int32_t *out, const float *in) {
  unsigned count = 0;
  EACH out[count] = i, count += in[i] > 1;
  return count;
}

KERNEL void spread(int n, int32_t *out, const int32_t *flags, const int32_t *in) {
  int next = 0;
  EACH if (flags[i] > 0) out[i] = in[next++];
}

KERNEL int one_or_two(int n, int32_t *restrict out, const int32_t *in) {
  int count = 0;
  EACH {
    out[count++] = i;
    if (in[i] > 0) out[count++] = in[i];
  }
  return count;
}

KERNEL void ring(int n, int32_t *restrict out, const int32_t *in, uint8_t at) {
  EACH if (in[i] > 0) out[at++] = in[i];
}

KERNEL void overwrites_the_next(int n, int32_t *restrict out, const int32_t *in) {
  int count = 0;
  EACH if (in[i] > 0) out[count] = in[i], out[count + 1] = i, count++;
}

void setup(int n) {}
void run(int n) {
  int32_t *in = new_i32(n), *shared = new_i32(n + 2);
  int kept = 0;
  EACH kept += in[i] > 0;
  keep(filter(n, new_i32(kept), in, 0)), keep(filter(n, new_i32(n), in, 980)), keep(filter(n, new_i32(n), in, -2000));
  keep(filter(n, shared, shared, -500)), keep(filter(n, shared + 2, shared, -900));
  keep(filter_doubles(n, new_f64(n), new_f64(n))), keep(filter_bytes(n, new_u8(n)));
  keep(within(n, new_i32(n), in, -300, 600));
  keep(without_a_branch(n, new_i32(n), new_f32(n)));
  spread(n, new_i32(n), in, new_i32(kept));
  keep(one_or_two(n, new_i32(n + kept), in));
  ring(n, new_i32(256), in, 250);
  overwrites_the_next(n, new_i32(n + 1), in);
}
