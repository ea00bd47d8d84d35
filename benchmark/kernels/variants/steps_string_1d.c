// A stiff string: a stencil of radius two over two rows that take turns, with one point driven from outside.
#include "corpus.h"

KERNEL void steps_string_1d(int points, int steps, double *rows, const double *drive) {
  for (int t = 0; t < steps; t++) {
    double *from = rows + (t % 2) * points, *to = rows + ((t + 1) % 2) * points;
    for (int i = 2; i < points - 2; i++)
      to[i] = 0.5 * from[i] + 0.3 * (from[i - 1] + from[i + 1]) - 0.05 * (from[i - 2] + from[i + 2]);
    if (points > 8) to[3] = drive[t];
  }
}

const int measured_n = 1500000;
enum { STEPS = 40 };
static double *rows, *drive;
void setup(int n) { rows = new_f64(2 * n), drive = new_f64(STEPS); }
void run(int n) { steps_string_1d(n, STEPS, rows, drive); }
