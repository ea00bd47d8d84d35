#include "columns.hpp"

std::vector<float> column_sums(int n, const std::vector<float> &grid) {
  std::vector<float> sums(n);
  for (int col = 0; col < n; col++) {
    float sum = 0;
    for (int row = 0; row < n; row++) sum += grid[row * n + col];
    sums[col] = sum;
  }
  return sums;
}
