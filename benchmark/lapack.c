// Stand in for the kernels of lu_by_columns.c and solve_cholesky.c. They add in another order, so only times are compared.
#include <stdlib.h>
#include <string.h>

void dgetrf_(const int *rows, const int *cols, double *a, const int *pitch, int *pivots, int *status);
void dpotrf_(const char *triangle, const int *n, double *a, const int *pitch, int *status);

void lu_by_columns(int n, double *a) {
  int *pivots = malloc(n * sizeof *pivots), status;
  dgetrf_(&n, &n, a, &n, pivots, &status);
  free(pivots);
  if (status) abort();
}

// The lower triangle by rows is the upper one by columns.
void solve_cholesky(int n, const double *cov, double *factor) {
  int status;
  for (long i = 0; i < n; i++) memcpy(factor + i * n, cov + i * n, (i + 1) * sizeof *cov);
  dpotrf_("U", &n, factor, &n, &status);
  if (status) abort();
}
