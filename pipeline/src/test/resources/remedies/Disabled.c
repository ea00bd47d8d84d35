// target: riscv
void f(int n, float *a) {
#ifndef FIXED
#pragma clang loop vectorize(disable)
#endif
  for (int i = 0; i < n; i++) a[i] *= 2;
}
