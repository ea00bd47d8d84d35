// Finance: the covariance of daily returns, kept in vectors of vectors.
extern "C" {
#include "corpus.h"
}
#include <vector>

using Matrix = std::vector<std::vector<double>>;

KERNEL void finance_covariance(const Matrix &returns, const std::vector<double> &mean, Matrix &covariance) {
  const std::size_t days = returns.size(), assets = mean.size();
  for (std::size_t a = 0; a < assets; a++)
    for (std::size_t b = 0; b < assets; b++) {
      double sum = 0;
      for (std::size_t day = 0; day < days; day++) sum += (returns[day][a] - mean[a]) * (returns[day][b] - mean[b]);
      covariance[a][b] = sum / (days - 1);
    }
}

extern "C" const int measured_n = 200;
static Matrix returns, covariance;
static std::vector<double> mean;
void setup(int n) {
  double *values = new_f64((n + 53L) * n);
  returns.clear();
  for (int day = 0; day < n + 52; day++) returns.emplace_back(values + day * n, values + (day + 1) * n);
  mean.assign(values + (n + 52L) * n, values + (n + 53L) * n);
  covariance.assign(n, std::vector<double>(n));
}
void run(int n) {
  finance_covariance(returns, mean, covariance);
  for (int a = 0; a < n; a++) keep_f64(covariance[a][a * 7 % n]), keep_f64(covariance[a][n - 1]);
}
