// Prints the column sums of a product exactly, so that two builds can be compared.
#include "columns.hpp"
#include "product.h"

#include <cstdio>

int main() {
  const int n = 300;
  std::vector<float> left(n * n), right(n * n), product(n * n);
  for (int i = 0; i < n * n; i++) left[i] = 1.0f / (1 + i % 97), right[i] = 1.0f / (1 + i % 89);
  multiply(n, product.data(), left.data(), right.data());
  for (float sum : column_sums(n, product)) std::printf("%a\n", sum);
}
