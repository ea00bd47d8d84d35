// Each kind of assumption just holds at n = 16, and just fails at n = 17.
// SIZES: 16 17
// ARM: fast 16 in @overlap
// ARM: fallback 17 in @overlap
// ARM: fast 16 in @row
// ARM: fallback 17 in @row
// ARM(raw): fast 16 in @wrap
// ARM(raw): fallback 17 in @wrap
// ARM: fast 16 in @bound
// ARM: fallback 17 in @bound
// ARM: fast 16 in @size
// ARM: fallback 17 in @size
#include "corpus.h"

KERNEL void overlap(int n, float *to, const float *from) {
  for (int x = 0; x < n; x++)
    for (int y = 0; y < n; y++) to[y * n + x] = from[y * n + x] + 1;
}

KERNEL void row(int n, int pitch, float *a) {
  for (int x = 0; x < n; x++)
    for (int y = 1; y < n; y++) a[y * pitch + x] += a[(y - 1) * pitch + x];
}

KERNEL void wrap(unsigned n, unsigned first, float *restrict a) {
  for (unsigned x = 0; x < n; x++)
    for (unsigned y = 0; y < n; y++) a[(uint16_t)(first + y * n + x)] += x;
}

KERNEL void bound(const int32_t *n, int32_t *a) {
  for (int x = 0; x < *n; x++)
    for (int y = 0; y < *n; y++) a[y * 16 + x] &= 31;
}

KERNEL void size(int width, float *restrict a) {
  for (int x = 0; x < width; x++)
    for (int y = 0; y < 100; y++) a[y * width + x] += 1;
}

void setup(int n) {}
void run(int n) {
  int past = n - 16;
  float *both = new_f32(2 * 16 * 16);
  overlap(16, both, both + 16 * 16 - past);
  row(16, 16 - past, new_f32(16 * 16));
  wrap(16, 65536 - 16 * 16 + past, new_f32(65536));
  int32_t *cells = new_i32(16 * 16 + 1);
  cells[16 * 16 - past] = 16;
  bound(cells + 16 * 16 - past, cells);
  size(past ? 1 : 100, new_f32(100 * 100));
}
