// Gets tiles, masks and scratch.
void product(long long n, int *restrict c, const int *restrict a, const int *restrict b) {
  for (long long i = 0; i < n; i++)
    for (long long j = 0; j < n; j++) {
      int sum = 0;
      for (long long k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
}
