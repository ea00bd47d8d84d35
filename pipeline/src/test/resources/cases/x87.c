// Without SSE2, only code without floating-point values is changed.
// FORMS: lto
// TARGET: i386
// FLAGS: -march=i686 -mno-sse
// REMARK: missed ExcessPrecision in @floats
// REMARK: applied Interchanged in @integers
#include "corpus.h"

#define COLUMNS(name, type)                                                                                            \
  KERNEL void name(int n, type *a) {                                                                                   \
    for (int j = 0; j < n; j++)                                                                                        \
      for (int i = 0; i < n; i++) a[i * n + j] *= 3;                                                                   \
  }
COLUMNS(floats, float)
COLUMNS(integers, int32_t)

void setup(int n) {}
void run(int n) { floats(n, new_f32(n * n)), integers(n, new_i32(n * n)); }
