// Finance: an American put, rolled back through a binomial tree, with the discount worked out at each node.
#include "corpus.h"
#include <math.h>

KERNEL void finance_binomial_tree(double *value, double *price, int steps, double strike, double up, double p,
                                  double rate, double dt) {
  for (int step = steps - 1; step >= 0; step--)
    for (int i = 0; i <= step; i++) {
      price[i] *= up;
      double held = exp(-rate * dt) * (p * value[i + 1] + (1 - p) * value[i]);
      double exercised = strike - price[i];
      value[i] = held > exercised ? held : exercised;
    }
}

const int measured_n = 800;
static double *value, *price;
void setup(int n) { value = new_f64(n + 1), price = new_f64(n + 1); }
void run(int n) { finance_binomial_tree(value, price, n, 1.1, 1.000001, 0.51, 0.03, 1.0 / (n + 1)); }
