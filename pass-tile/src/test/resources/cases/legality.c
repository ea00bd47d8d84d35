// Each nest has the reuse that tiles want, and one reason why some tile would be wrong.
// IGNORE-COST
// FORMS: raw O1
// SIZES: 0 1 23 70
#include "corpus.h"

enum { P = 80 };
typedef float (*restrict Matrix)[P];
#define GRID for (int i = 1; i < n; i++) for (int j = 0; j < n; j++)

KERNEL void opposed(int n, Matrix a, Matrix b) { GRID a[i][j] = a[i - 1][j + 1] + b[j][i]; }
KERNEL void turned_in_place(int n, Matrix a) { GRID a[i][j] += a[j][i]; }

KERNEL void carried(int n, Matrix a, Matrix b) {
  float last = 0;
  GRID a[i][j] = last = last / 2 + b[j][i];
}

KERNEL void starts_from_the_row_above(int n, Matrix c, Matrix a, Matrix b) {
  GRID {
    float sum = c[i - 1][j];
    for (int k = 0; k < n; k++) sum += a[i][k] * b[k][j];
    c[i][j] = sum;
  }
}

KERNEL void reads_its_output(int n, Matrix c, Matrix a) {
  GRID {
    float sum = 0;
    for (int k = 0; k < i; k++) sum += a[i][k] * c[k][j] / 64;
    c[i][j] = sum;
  }
}

KERNEL void sum_reads_its_neighbour(int n, Matrix c, Matrix b) {
  GRID for (int k = 0; k < n; k++) c[i][j] += c[i][k] * b[k][j] / 64;
}

KERNEL void sum_reads_itself(int n, Matrix c, Matrix b) {
  GRID for (int k = 0; k < 2; k++) c[i + k][j] += b[k][j];
}

KERNEL void sum_reads_its_column(int n, Matrix c, Matrix b) {
  GRID for (int k = 0; k < n; k++) c[i][j] += c[k][j] * b[k][j] / 256;
}

KERNEL void row_written_first(int n, Matrix a, Matrix b, float *restrict out) {
  for (int i = 0; i < n; i++) {
    float mixed = a[i][0] = i;
    for (int m = 0; m < n; m++) {
      float sum = 0;
      for (int k = 0; k < n; k++) sum += a[i][k] * b[m][k];
      mixed = mixed / 2 + sum;
    }
    out[i] = mixed;
  }
}

KERNEL void no_steps(int n, int steps, float *restrict c, Matrix a, Matrix b) {
  GRID for (int k = 0; k < steps; k++) c[i * P + j] += a[i][k] * b[k][j];
}

KERNEL void never_stored(int n, float *restrict c, Matrix a, Matrix b) {
  GRID for (int k = 0; k < n; k++) if (a[i][k] * b[k][j] < 0) c[i * P + j] += 1;
}

KERNEL void lanes_in_a_chain(int n, Matrix c, Matrix a, Matrix b) {
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++)
      for (int j = 1; j < n; j++) c[i][j] += a[i][k] * b[k][j] * c[i][j - 1] / 4096;
}

static Matrix fresh(void) { return (void *)new_f32(P * P); }
void setup(int n) {}
void run(int n) {
  opposed(n, fresh(), fresh());
  turned_in_place(n, fresh());
  carried(n, fresh(), fresh());
  starts_from_the_row_above(n, fresh(), fresh(), fresh());
  reads_its_output(n, fresh(), fresh());
  sum_reads_its_neighbour(n, fresh(), fresh());
  sum_reads_itself(n, fresh(), fresh());
  sum_reads_its_column(n, fresh(), fresh());
  row_written_first(n, fresh(), fresh(), new_f32(n));
  no_steps(n, 0, new_f32(0), fresh(), fresh());
  never_stored(n, new_f32(0), fresh(), fresh());
  lanes_in_a_chain(n, fresh(), fresh(), fresh());
}
