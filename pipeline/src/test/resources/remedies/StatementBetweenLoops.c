// passes: interchange
void f(int n, float *a, int *seen) {
#ifndef FIXED
  for (int j = 0; j < n; j++) {
    seen[j] += 1;
    for (int i = 0; i < n; i++) a[i * n + j] *= 2;
  }
#else
  for (int j = 0; j < n; j++) seen[j] += 1;
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) a[i * n + j] *= 2;
#endif
}
