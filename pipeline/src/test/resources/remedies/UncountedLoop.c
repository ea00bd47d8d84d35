void f(int n, float *a, int *columns) {
#ifndef FIXED
  for (int j = 0; j < columns[j & 1]; j++)
#else
  for (int j = 0, end = columns[0]; j < end; j++)
#endif
    for (int i = 0; i < n; i++) a[i * n + j] *= 2;
}
