// target: riscv
// before: -mno-implicit-float
void f(int n, float *a) {
  for (int i = 0; i < n; i++) a[i] *= 2;
}
