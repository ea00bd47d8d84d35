// passes: distribute<scratch-kib=1>,interchange
// then: distribute<scratch-kib=16>,interchange
void f(int n, const double *a, double *out) {
  for (int j = 0; j < n; j++) {
    double sum = 0, squares = 0, cubes = 0;
    for (int i = 0; i < n; i++) {
      double x = a[i * n + j];
      sum += x, squares += x * x, cubes += x * x * x;
    }
    out[j] = sum * squares - cubes;
  }
}
