// before: -O0
void f(int n, float *a) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) a[i * n + j] *= 2;
}
