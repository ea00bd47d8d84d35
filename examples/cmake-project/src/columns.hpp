#pragma once

#include <vector>

std::vector<float> column_sums(int n, const std::vector<float> &grid);
