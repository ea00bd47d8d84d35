#ifndef FIXED
#define OFTEN(test) test
#else
#define OFTEN(test) __builtin_expect(test, 1)
#endif
void f(int n, float *a) {
  for (int j = 0; j < n; j++)
    for (int i = 1; i < n; i++) {
      float x = a[i * n + j];
      if (OFTEN(a[i * n + j - n] > 0))
        for (int k = 0; k < n; k++) x = x * 0.5f + 1;
      a[i * n + j] = x;
    }
}
