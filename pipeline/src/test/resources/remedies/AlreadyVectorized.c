// before: -O2 -fno-lto
void f(int n, float *a) {
  for (int i = 0; i < n; i++) a[i] *= 2;
}
