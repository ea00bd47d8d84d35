// Each nest would be faster with its loops swapped, and breaks exactly one rule if they are.
// IGNORE-COST
// FORMS: raw O1
// SIZES: 0 1 9
#include "corpus.h"

#define BY_COLUMN for (int x = 0; x < n; x++) for (int y = 0; y < n; y++)

KERNEL void opposed(int n, float (*a)[16]) { BY_COLUMN a[y + 1][x] = a[y][x + 1] + 1; }
KERNEL void overwrites_itself(int n, float *restrict a, float (*b)[16]) { BY_COLUMN a[x + y] = b[y][x]; }
KERNEL void bytes_alias_anything(int n, int32_t *a, uint8_t *b) { BY_COLUMN a[y * 16 + x] = b[(y * 16 + x) * 4] + 1; }
KERNEL void rows_by_pointer(int n, float **rows, float *b) { BY_COLUMN b[y * 16 + x] = rows[y][x] + 1; }
KERNEL void partly_the_same(int n, uint8_t *a) { BY_COLUMN *(uint32_t *)(a + (y + 1) * 64 + x * 4) = a[y * 64 + x * 4 + 5]; }

KERNEL float strict_sum(int n, float (*a)[16]) {
  float sum = 0;
  BY_COLUMN sum += a[y][x] * 1.1f;
  return sum;
}

KERNEL void running_sum(int n, int32_t (*a)[16]) {
  int32_t sum = 0;
  BY_COLUMN a[y][x] = sum += a[y][x];
}

KERNEL float last_match(int n, float (*a)[16]) {
  float last = 0;
  BY_COLUMN if (x + y < n) last = a[y][x];
  return last;
}

KERNEL void read_once_per_column(int n, float (*a)[16]) {
  for (int x = 0; x < n; x++) {
    float top = a[0][x];
    for (int y = 0; y < n; y++) a[y][x] += top;
  }
}

KERNEL void size_behind_a_null(int n, int m, const int32_t *pitch, float *restrict a) {
  for (int x = 0; x < n; x++)
    for (int y = 0; y < m; y++) a[y * *pitch + x] += 1;
}

KERNEL void pitch_by_zero(int n, int m, int parts, float *a) {
  for (int x = 0; x < n; x++)
    for (int y = 0; y < m; y++) a[y * (n / parts) + x] += 1;
}

KERNEL void size_in_the_array(int n, int32_t *a) { BY_COLUMN a[y * 16 + x + a[0]] = 1; }

KERNEL void carried_past_a_store(int n, float *a, float *b) {
  for (int x = 0; x < n; x++) {
    float carried = a[x];
    for (int y = 1; y < n; y++) {
      a[y * 16 + x] = carried += 1;
      if (b[y] > 1) a[y * 16 + x] = 0;
    }
  }
}

KERNEL void observed(int n, volatile int32_t *port, int32_t (*a)[16]) { BY_COLUMN a[y][x] = *port += 1; }

static inline void add_row(float *restrict to, const float *restrict from) { *to += *from; }
KERNEL void restrict_per_call(int n, float *a, float *b) { BY_COLUMN add_row(a + (y + 1) * 16 + x, b + y * 16 + x + 1); }

void setup(int n) {}
void run(int n) {
  enum { ALL = 16 * 16 };
  opposed(n, (void *)new_f32(ALL));
  overwrites_itself(n, new_f32(32), (void *)new_f32(ALL));
  int32_t *words = new_i32(ALL);
  bytes_alias_anything(n, words + 15, (uint8_t *)words);
  float *cells = new_f32(ALL), *rows[16];
  for (int y = 0; y < 16; y++) rows[y] = cells + y * 16;
  rows_by_pointer(n, rows, cells + 15);
  partly_the_same(n, (uint8_t *)new_i32(ALL));
  keep_f64(strict_sum(n, (void *)new_f32(ALL)));
  running_sum(n, (void *)new_i32(ALL));
  keep_f64(last_match(n, (void *)new_f32(ALL)));
  read_once_per_column(n, (void *)new_f32(ALL));
  size_behind_a_null(n, 0, 0, new_f32(ALL));
  words = new_i32(ALL), words[0] = 0;
  size_in_the_array(n, words);
  carried_past_a_store(n, new_f32(ALL), new_f32(16));
  pitch_by_zero(n, 0, 0, new_f32(ALL));
  observed(n, new_i32(1), (void *)new_i32(ALL));
  cells = new_f32(ALL);
  restrict_per_call(n, cells, cells);
}
