#include <math.h>

void product(int n, float *restrict out, const float *restrict left, const float *restrict right) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      float sum = 0;
      for (int k = 0; k < n; k++) sum += left[i * n + k] * right[k * n + j];
      out[i * n + j] = sum;
    }
}

void eliminate(int n, float *a) {
  for (int k = 0; k < n; k++)
    for (int i = k + 1; i < n; i++) {
      a[i * n + k] /= a[k * n + k];
      for (int j = k + 1; j < n; j++) a[i * n + j] -= a[i * n + k] * a[k * n + j];
    }
}

long count(long n, const float *a) {
  long large = 0;
  for (long i = 0; i < n; i++) large += a[i] / 3 > 0.1f;
  return large;
}

void roots(long n, float *restrict out, const float *restrict a) {
  for (long i = 0; i < n; i++) out[i] = sqrtf(a[i]) / 3 * 1e-38f;
}
