void f(int n, float *a, float *b, int skip) {
  int i = 0;
#ifndef FIXED
  if (skip) goto middle;
  for (; i < n; i++) {
    a[i] *= 2;
  middle:
    b[i] *= 3;
  }
#else
  if (skip) b[i++] *= 3;
  for (; i < n; i++) {
    a[i] *= 2;
    b[i] *= 3;
  }
#endif
}
