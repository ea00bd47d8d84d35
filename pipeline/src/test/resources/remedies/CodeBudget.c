#define PRODUCT                                                      \
  for (int i = 0; i < n; i++)                                        \
    for (int j = 0; j < n; j++) {                                    \
      float sum = 0;                                                 \
      for (int k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j]; \
      c[i * n + j] += sum;                                           \
    }
#define FOUR PRODUCT PRODUCT PRODUCT PRODUCT
#ifndef FIXED
#define PART FOUR
#else
__attribute__((noinline)) static void part(int n, float *a, float *b, float *c) { FOUR }
#define PART part(n, a, b, c);
#endif
void f(int n, float *a, float *b, float *c) { PART PART PART }
