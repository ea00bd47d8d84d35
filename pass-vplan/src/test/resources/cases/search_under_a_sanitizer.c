// A sanitizer reports a byte past the end, even within its page.
// TARGET: riscv avx2
// FORMS: lto
// FLAGS: -fsanitize=address -Xclang -disable-llvm-passes
// RUN: no
// REMARK: missed UnsafeLoad in @search "sanitizer"
#include "corpus.h"

KERNEL long search(const uint8_t *text, long limit) {
  for (long i = 0; i < limit; i++)
    if (text[i] < 9) return i;
  return -1;
}

void setup(int n) {}
void run(int n) { keep(search(new_u8(n), n)); }
