// target: riscv
#ifndef FIXED
typedef long double real;
#else
typedef double real;
#endif
void f(int n, real *a) {
  for (int i = 0; i < n; i++) a[i] *= 3;
}
