// Halves that are only converted to and from floats in lanes. QEMU 7 lacks the RISC-V extensions.
// TARGET: riscv avx2 aarch64
// FORMS: raw lto
// IGNORE-COST
// FLAGS(riscv): -march=rv64gcv_zvfhmin_zvfbfmin
// RUN(riscv): no
// REMARK: applied Vectorized in @column_sums "outer loop"
// REMARK(riscv): applied Vectorized in @scale
// REMARK(riscv): applied Vectorized in @scale_brains
// REMARK(riscv): missed NoVectorForm in @from_doubles
#include "corpus.h"

KERNEL void column_sums(int n, _Float16 *restrict out, const _Float16 *in) {
  for (int j = 0; j < n; j++) {
    _Float16 sum = 0;
    for (int i = 0; i < 5; i++) sum -= in[i * n + j];
    for (int i = 0; i < n; i++) sum += in[j] / 64;
    out[j] = sum;
  }
}

KERNEL void scale(int n, _Float16 *out, const _Float16 *in) {
  for (int i = 0; i < n; i++) out[i] = out[i] * in[i] + 3;
}

KERNEL void from_doubles(int n, _Float16 *out, const double *in) {
  for (int i = 0; i < n; i++) out[i] = in[i];
}

#ifdef __riscv
KERNEL void scale_brains(int n, __bf16 *out, const __bf16 *in) {
  for (int i = 0; i < n; i++) out[i] = out[i] * in[i] + 3;
}
#endif

static void *small(int count) {
  int16_t *bits = new_i16(count);
  for (int i = 0; i < count; i++) bits[i] = (bits[i] * 77 & 0x3fff) | (bits[i] & 0x8000);
  return bits;
}

void setup(int n) {}
void run(int n) {
  column_sums(n, small(n), small(5 * n));
  scale(n, small(n), small(n));
  from_doubles(n, small(n), new_f64(n));
#ifdef __riscv
  scale_brains(n, small(n), small(n));
#endif
}
