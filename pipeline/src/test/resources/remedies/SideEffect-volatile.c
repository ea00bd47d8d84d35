volatile int done;
void f(int n, float *a) {
#ifndef FIXED
  for (int i = 0; i < n; i++) a[i] *= 2, done = i;
#else
  for (int i = 0; i < n; i++) a[i] *= 2;
  done = n - 1;
#endif
}
