// Bounds checks just pass at n = 16, and just fail at n = 17, where all before the failure must still happen.
// SIZES: 16 17
// ARM: fast 16 in @checked
// ARM: fallback 17 in @checked
// ARM: fast 16 in @counted_up_to
// ARM: fallback 17 in @counted_up_to
// REMARK: missed UntestableCheck in @by_the_data
#include <setjmp.h>
#include <stddef.h>

#include "corpus.h"

typedef struct {
  float *cells;
  size_t length;
} Slice;

static jmp_buf escape;

KERNEL void checked(size_t n, const Slice *slice) {
  for (size_t x = 0; x < n; x++)
    for (size_t y = 0; y < n; y++) {
      if (y * n + x >= slice->length) longjmp(escape, 1);
      slice->cells[y * n + x] += 1;
    }
}

KERNEL void counted_up_to(size_t n, size_t rows, float *a) {
  for (size_t x = 0; x < n; x++)
    for (size_t y = 0; y < n; y++) {
      if (y == rows) longjmp(escape, 1);
      a[y * n + x] += 1;
    }
}

KERNEL void by_the_data(int n, int32_t *a) {
  for (int x = 0; x < n; x++)
    for (int y = 0; y < n; y++) {
      if (a[y * n + x] > 950) longjmp(escape, 1);
      a[y * n + x] += 1;
    }
}

void setup(int n) {}
void run(int n) {
  int past = n - 16;
  if (!setjmp(escape)) checked(16, &(Slice){new_f32(256), 256 - past});
  if (!setjmp(escape)) counted_up_to(16, 16 - past, new_f32(256));
  if (!setjmp(escape)) by_the_data(16, new_i32(256));
}
