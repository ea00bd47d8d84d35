// Once the search is inlined, LLVM sees a load that is wider than the whole array, and must still fill the array.
// TARGET: avx2 avx512
// FORMS: raw
// REMARK: applied Vectorized in @search
#include "corpus.h"

static inline long search(const uint8_t *text, long limit) {
  for (long i = 0; i < limit; i++)
    if (text[i] == 0) return i;
  return -1;
}

KERNEL long in_local(int zero, long limit) {
  uint8_t text[24];
  __builtin_memset(text, 1, sizeof text);
  text[zero] = 0;
  return search(text, limit);
}

void setup(int n) {}
void run(int n) { keep(in_local(n % 24, 100)); }
