_Noreturn void abort(void);
void f(int n, float *a) {
#ifndef FIXED
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) {
      if (a[i * n + j] < 0) abort();
      a[i * n + j] *= 2;
    }
#else
  for (int k = 0; k < n * n; k++)
    if (a[k] < 0) abort();
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) a[i * n + j] *= 2;
#endif
}
