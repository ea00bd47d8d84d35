#include "product.h"

void multiply(int n, float *out, const float *left, const float *right) {
  for (int row = 0; row < n; row++)
    for (int col = 0; col < n; col++) {
      float sum = 0;
      for (int k = 0; k < n; k++) sum += left[row * n + k] * right[k * n + col];
      out[row * n + col] = sum;
    }
}
