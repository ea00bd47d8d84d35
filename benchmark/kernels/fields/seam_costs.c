// Dynamic programming: the cheapest path from the left edge, stored by rows.
#include "corpus.h"

KERNEL void seam_costs(int n, int32_t *cost, const int32_t *energy) {
  for (int x = 1; x < n; x++)
    for (int y = 0; y < n; y++) {
      int32_t left = cost[y * n + x - 1], up = y > 0 ? cost[(y - 1) * n + x] : left;
      cost[y * n + x] = energy[y * n + x] + (left < up ? left : up);
    }
}

const int measured_n = 900;
static int32_t *cost, *energy;
void setup(int n) { cost = new_i32((long)n * n), energy = new_i32((long)n * n); }
void run(int n) { seam_costs(n, cost, energy); }
