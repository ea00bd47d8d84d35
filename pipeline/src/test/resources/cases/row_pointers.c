// Rows may be shuffled, shared, overlapping, or null where they are not read. Each table ends at an unmapped page.
// FORMS: lto, raw
// TARGET: avx2, riscv, armv7
// IGNORE-COST
// SIZES: 0, 1, 2, 20, 21, 22, 23, 24, 25
// REMARK: applied RegisterTiled in @product
// ARM: fast in @product at 20, 21
// ARM: fallback in @product at 22, 23, 24, 25
// ARM-NOT: fast in @product at 22, 23, 24, 25
// REMARK: applied Interchanged in @sparse_columns
// ARM: fast in @sparse_columns at 20
// REMARK: applied Interchanged in @upper_triangle
// REMARK: applied Interchanged in @planes
// REMARK-NOT: missed lift in @compressed
#include "corpus.h"

KERNEL void product(int n, int **c, int **a, int **b) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      unsigned sum = 0;
      for (int k = 0; k < n; k++) sum += (unsigned)a[i][k] * b[k][j];
      c[i][j] = sum;
    }
}

KERNEL void sparse_columns(int n, int **rows) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      if (rows[i]) rows[i][j] += i;
}

// The table has no last row.
KERNEL void upper_triangle(int n, int **rows) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < j; i++) rows[i][j] += j;
}

KERNEL void planes(int count, int n, int ***cube) {
  for (int p = 0; p < count; p++)
    for (int j = 0; j < n; j++)
      for (int i = 0; i < n; i++) cube[p][i][j] ^= p + i;
}

KERNEL void compressed(int n, const int *starts, const int *columns, const int *x, int *restrict y) {
  for (int i = 0; i < n; i++) {
    int sum = 0;
    for (int k = starts[i]; k < starts[i + 1]; k++) sum += x[columns[k]];
    y[i] = sum;
  }
}

// A table holds addresses, which must not reach the digest.
static int **table(int count, int length) {
  int **rows = (int **)new_u8(count * sizeof *rows), *cells = new_i32(count * length);
  for (int i = 0; i < count; i++) rows[i] = cells + i * 37 % count * length;
  return rows;
}

static void forget(int **rows, int count) {
  while (count-- > 0) rows[count] = 0;
}

void setup(int n) {}
void run(int n) {
  int **c = table(n, n), **a = table(n, n), **b = table(n, n), **short_one = table(n ? n - 1 : 0, n);
  int **cube[] = {a, b};
  planes(2, n, cube);
  upper_triangle(n, short_one);
  if (n == 21) a[3] = a[4], b[5] = a[6];
  if (n == 22) c[3] = c[17];
  if (n == 23) c[9] = c[0] + n - 1;
  if (n == 24) b[n - 1] = c[2];
  if (n == 25) a[7] = c[0] + 1;
  product(n, c, a, b);
  if (n > 9) a[0] = a[9] = 0;
  sparse_columns(n, a);

  int *starts = new_i32(n + 1), *columns = new_i32(2 * n);
  for (int i = 0; i <= n; i++) starts[i] = i + i / 2;
  for (int k = 0; k < 2 * n; k++) columns[k] = k * 7 % n;
  compressed(n, starts, columns, new_i32(n), new_i32(n));
  forget(a, n), forget(b, n), forget(c, n), forget(short_one, n - 1);
}
