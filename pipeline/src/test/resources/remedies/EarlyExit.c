void f(int n, float *a, const int *last) {
#ifndef FIXED
  for (int j = 0; j < n; j++) {
    for (int i = 0; i < n; i++) a[i * n + j] *= 2;
    if (last[j]) return;
    a[j] += 1;
  }
#else
  int end = 0;
  while (end < n && !last[end]) end++;
  for (int j = 0; j < (end < n ? end + 1 : n); j++) {
    for (int i = 0; i < n; i++) a[i * n + j] *= 2;
    if (j < end) a[j] += 1;
  }
#endif
}
