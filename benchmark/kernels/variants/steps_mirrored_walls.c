// Smoothing with nine points, between walls that repeat their neighbours. Each step is copied back.
#include <string.h>

#include "corpus.h"

KERNEL void steps_mirrored_walls(int h, int w, int steps, float *grid, float *next) {
  if (h < 3 || w < 3) return;
  for (int t = 0; t < steps; t++) {
    for (int y = 1; y < h - 1; y++)
      for (int x = 1; x < w - 1; x++) {
        const float *p = grid + y * w + x;
        float sides = p[-1] + p[1] + p[-w] + p[w], corners = p[-w - 1] + p[-w + 1] + p[w - 1] + p[w + 1];
        next[y * w + x] = 0.25f * p[0] + 0.125f * sides + 0.0625f * corners;
      }
    for (int y = 1; y < h - 1; y++) memcpy(grid + y * w + 1, next + y * w + 1, (w - 2) * sizeof(float));
    for (int y = 1; y < h - 1; y++) grid[y * w] = grid[y * w + 1], grid[y * w + w - 1] = grid[y * w + w - 2];
    for (int x = 0; x < w; x++) grid[x] = grid[w + x], grid[(h - 1) * w + x] = grid[(h - 2) * w + x];
  }
}

const int measured_n = 1500;
static float *grid, *next;
void setup(int n) { grid = new_f32(n * (n + 3)), next = new_f32(n * (n + 3)); }
void run(int n) { steps_mirrored_walls(n, n + 3, 30, grid, next); }
