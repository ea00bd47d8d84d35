#ifndef FIXED
struct row { float *cells; int length; };
void f(int n, struct row *rows, float *out) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < rows[j].length; i++) out[i * n + j] = rows[j].cells[i];
}
#else
void f(int n, int length, float *cells, float *out) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < length; i++) out[i * n + j] = cells[j * length + i];
}
#endif
