// passes: flatten
// form: raw
void f(int n, float *a) {
  for (int i = 0; i < n; i++)
#ifndef FIXED
    for (int j = 0; j < 12; j++) a[i * 16 + j] *= 2;
#else
    for (int j = 0; j < 16; j++) a[i * 16 + j] *= 2;
#endif
}
