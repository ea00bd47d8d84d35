// Values that pass between iterations and are no plain reductions. Some inputs hold NaNs, and some only rise.
// TARGET: riscv avx2 aarch64
// FORMS: raw lto
// IGNORE-COST
// SIZES: 0 1 2 3 8 17 33 64 131 700
// REMARK: applied Vectorized in @unless_smaller
// REMARK: applied Vectorized in @by_its_index
// REMARK: applied Vectorized in @two_largest
// REMARK: applied Vectorized in @sample_and_hold
// REMARK: applied Vectorized in @three_back
// REMARK: applied Vectorized in @several_terms
// REMARK(riscv): applied Vectorized in @largest
// REMARK(avx2, aarch64): applied Vectorized in @fused_sum
// IR: in @three_back: phi <3 x float>
#include "corpus.h"

#define EACH for (int i = 0; i < n; i++)

KERNEL int unless_smaller(int n, const float *a) {
  float peak = 0;
  int at = -1;
  EACH {
    if (a[i] <= peak) continue;
    peak = a[i], at = i;
  }
  return at;
}

KERNEL int by_its_index(int n, const float *a) {
  int at = 0;
  EACH if (a[i] > a[at]) at = i;
  return at;
}

KERNEL float two_largest(int n, const float *a) {
  float first = 0, second = 0;
  EACH if (a[i] > first) second = first, first = a[i];
  else if (a[i] > second) second = a[i];
  return first + 8 * second;
}

KERNEL float largest(int n, const float *a) {
  float peak = 0;
  EACH peak = __builtin_fmaxf(peak, a[i]);
  return peak;
}

KERNEL void sample_and_hold(int n, float *out, const float *a) {
  float held = 0;
  EACH {
    if (a[i] > 1.45f) held = a[i];
    out[i] += held;
  }
}

KERNEL void three_back(int n, float *out, const float *in) { EACH out[i + 3] = out[i] * 0.5f + in[i]; }

KERNEL float several_terms(int n, const float *a, const float *b) {
  float sum = -0.0f;
  EACH {
    if (a[i] > 1) sum += a[i];
    if (b[i] > 1.2f) sum -= b[i];
  }
  return sum;
}

KERNEL float fused_sum(int n, const float *a, const float *b) {
  float sum = 1;
  EACH sum += a[i] / b[i] * b[i];
  return sum;
}

void setup(int n) {}
void run(int n) {
  float *plain = new_f32(n), *rising = new_f32(n), *holed = new_f32(n), *shared = new_f32(n + 5);
  EACH rising[i] = i, holed[i] = i % 37 == 20 ? __builtin_nanf("") : holed[i];
  float *inputs[] = {plain, rising, holed};
  for (int each = 0; each < 3; each++) {
    keep(unless_smaller(n, inputs[each])), keep(by_its_index(n, inputs[each]));
    keep_f64(two_largest(n, inputs[each])), keep_f64(largest(n, inputs[each]));
    sample_and_hold(n, new_f32(n), inputs[each]);
  }
  sample_and_hold(n, shared + 1, shared);
  three_back(n, new_f32(n + 3), plain), three_back(n, shared, shared + 2), three_back(n, shared, shared + 5);
  keep_f64(several_terms(n, plain, new_f32(n))), keep_f64(fused_sum(n, plain, new_f32(n)));
}
