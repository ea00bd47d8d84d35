// passes: flatten<no-versioning>
// then: flatten
void f(int n, int m, int pitch, float *a) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) a[i * pitch + j] *= 2;
}
