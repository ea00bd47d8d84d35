// after: -fassociative-math -fno-signed-zeros -fno-trapping-math
float f(int n, const float *a) {
  float sum = 0;
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) sum += a[i * n + j];
  return sum;
}
