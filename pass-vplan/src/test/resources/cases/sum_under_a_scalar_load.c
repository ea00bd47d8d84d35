// The term is computed in a region that runs only if a lane wants it, and does not exist outside.
// TARGET: riscv
// FORMS: O1
// SIZES: 0 1 17
// IGNORE-COST
#include "corpus.h"

KERNEL double repeated(int n, const double *a) {
  double sum = 1;
  for (int i = 0; i < n; i++)
    if (i % 3) sum += *a;
  return sum;
}

void setup(int n) {}
void run(int n) { keep_f64(repeated(n, new_f64(n > 1))); }
