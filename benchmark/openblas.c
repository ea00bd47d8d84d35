// Stands in for the kernel of matmul_textbook.c. It adds in another order, so only its time is compared.
#include <cblas.h>

void matmul_textbook(int rows, int cols, int depth, float *out, const float *left, const float *right) {
  cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, rows, cols, depth, 1, left, depth, right, cols, 0, out, cols);
}
