// target: riscv
// before: -march=rv64gc
// after: -march=rv64gcv
void f(int n, float *a) {
  for (int i = 0; i < n; i++) a[i] *= 2;
}
