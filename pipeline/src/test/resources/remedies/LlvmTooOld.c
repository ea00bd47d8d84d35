// target: riscv
// producer before: clang version 19.1.7
void f(int n, float *a) {
  for (int i = 0; i < n; i++) a[i] *= 2;
}
