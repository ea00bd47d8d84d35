// A field is read after part of it was stored in the same iteration. In a loop marked parallel, LLVM groups the load ahead of the store.
// TARGET: avx2 avx512
// FORMS: raw lto
// IGNORE-COST
// SIZES: 1 17 67
// ARM: fast 67
#include "corpus.h"

typedef struct { int32_t tag; union { int32_t whole; int16_t low; }; } Record;
KERNEL void patch(long n, Record *restrict record, int32_t *restrict out, const int16_t *restrict low) {
  for (long x = 0; x < n; x++)
    for (long y = 0; y < n; y++) {
      long at = y * n + x;
      int32_t tag = record[at].tag;
      record[at].low = low[at];
      out[at] = tag * 3 + record[at].whole;
    }
}

static int32_t *record, *out;
static int16_t *low;
void setup(int n) { record = new_i32(2 * n * n), out = new_i32(n * n), low = new_i16(n * n); }
void run(int n) { patch(n, (Record *)record, out, low); }
