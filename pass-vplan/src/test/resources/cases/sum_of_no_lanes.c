// An iteration that stops at its first lane adds nothing, and must not lose the sum so far.
// TARGET: riscv
// FORMS: O1
// PASSES: vplan<no-reverse-by-stride;no-eliminate-splices>
// IGNORE-COST
// SIZES: 1 2 6 12 22 36
// REMARK: applied Vectorized in @sum
#include "corpus.h"
#include <stddef.h>

KERNEL void sum(size_t n, size_t m, double *a, double *b, double *c) {
  double total = 3;
  long at = -1;
  for (int round = 0; round < 2; round++) {
    int k = 0;
    for (long i = n * m; i-- > 0;) {
      if (b[i] > 1 && b[i] != 2 && k != i) a[k++] = b[3] / (b[i] + 1);
      else c[i] = k;
      total += a[i] / (b[i] + 1);
      if (b[i] > 1 && b[n * m - i] < 0.53f) {
        c[0] = 5, at = -i;
        break;
      }
    }
    at += k;
  }
  keep_f64(total), keep_f64(at);
}

void setup(int n) {}
void run(int n) {
  int count = (n + 4) * (n + 4);
  sum(n, n + 3, new_f64(count), new_f64(count), new_f64(count));
}
