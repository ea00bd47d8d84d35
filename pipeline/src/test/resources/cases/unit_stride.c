// LLVM finds a stride that may be one element only in an address that counts elements.
// FORMS: lto
// PASSES: flatten
// REMARK: applied Flattened in @pick
// IR: {{getelementptr i16, ptr %from, i64 %lw}}
#include "corpus.h"

KERNEL void pick(int rows, int cols, int step, int16_t *restrict to, const int16_t *from) {
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < cols; c++) to[r * cols + c] = from[(r * cols + c) * step];
}

void setup(int n) {}
void run(int n) { pick(3, n, 1 + n % 2, new_i16(3 * n), new_i16(6 * n)); }
