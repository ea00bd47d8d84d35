// The flags that keep LLVM from unrolling too early must not keep it from unrolling in the end.
// FORMS: O1 O2
// REMARK: note Repaired in @hash
#include "corpus.h"

KERNEL uint32_t hash(int n, const uint8_t *text) {
  uint32_t sum = 0;
  for (int i = 0; i < n; i++) sum = sum * 31 + text[i];
  return sum;
}

void setup(int n) {}
void run(int n) { keep(hash(n, new_u8(n))); }
