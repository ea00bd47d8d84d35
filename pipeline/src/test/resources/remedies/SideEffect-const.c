#ifndef FIXED
float curve(float);
#else
float curve(float) __attribute__((const));
#endif
void f(int n, float *a, float *b) {
  for (int j = 0; j < n; j++) {
    float gain = curve(b[j]);
    for (int i = 0; i < n; i++) a[i * n + j] *= gain;
  }
}
