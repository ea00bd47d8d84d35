// With zvfh but without zfh, a scalar fmuladd of halves rounds twice, and one in lanes would round once.
// TARGET: riscv
// FORMS: O2
// FLAGS: -march=rv64gcv_zvfh -Xclang -ffloat16-excess-precision=none
// RUN: no
// REMARK: missed NoVectorForm in @fused
// REMARK: applied Vectorized in @plain
void fused(int n, _Float16 *restrict a, const _Float16 *b) { for (int i = 0; i < n; i++) a[i] = a[i] * b[i] + 1; }
void plain(int n, _Float16 *restrict a, const _Float16 *b) { for (int i = 0; i < n; i++) a[i] = a[i] * b[i]; }
