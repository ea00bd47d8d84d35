// Local alignment where a gap costs more to open than to extend: three tables, and the place of the best score.
#include "corpus.h"

static int larger(int a, int b) { return a > b ? a : b; }

KERNEL void wave_affine_gaps(int n, int m, const uint8_t *s, const uint8_t *t, int *score, int *across, int *down,
                             int *found) {
  int best = 0, row = 0, column = 0, w = m + 1;
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= m; j++) {
      int at = i * w + j;
      across[at] = larger(across[at - 1] - 1, score[at - 1] - 4);
      down[at] = larger(down[at - w] - 1, score[at - w] - 4);
      int here = score[at - w - 1] + ((s[i - 1] & 3) == (t[j - 1] & 3) ? 3 : -2);
      score[at] = here = larger(larger(here, 0), larger(across[at], down[at]));
      if (here > best) best = here, row = i, column = j;
    }
  found[0] = best, found[1] = row, found[2] = column;
}

const int measured_n = 500;
static uint8_t *s, *t;
static int *tables[3], *found;
void setup(int n) {
  s = new_u8(n), t = new_u8(n + 9), found = new_i32(3);
  for (int k = 0; k < 3; k++) {
    tables[k] = new_i32((n + 1) * (n + 10));
    for (int i = 0; i < (n + 1) * (n + 10); i++) tables[k][i] = 0;
  }
}
void run(int n) { wave_affine_gaps(n, n + 9, s, t, tables[0], tables[1], tables[2], found); }
