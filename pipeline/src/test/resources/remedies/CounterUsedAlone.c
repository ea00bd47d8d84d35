// passes: flatten
// form: raw
void f(int n, float *restrict a, const float *gain) {
  for (int i = 0; i < n; i++)
#ifndef FIXED
    for (int j = 0; j < 12; j++) a[i * 12 + j] *= j;
#else
    for (int j = 0; j < 12; j++) a[i * 12 + j] *= gain[i * 12 + j];
#endif
}
