// after: -fno-math-errno
float sqrtf(float);
void f(int n, float *a, const int *columns) {
  for (int j = 0; j < *columns; j++)
    for (int i = 0; i < n; i++) a[i * n + j] = sqrtf(a[i * n + j]);
}
